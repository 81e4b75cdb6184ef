/* A draft is two files. NAME.json is the plan. NAME.owner says which file the plan came from, and
 * is locked for as long as its program lives. */

#include "app/document/tl-draft.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "plan/tl-plan-json.h"

#define DELAY_MILLISECONDS 500

struct TlDraft
{
  TlDocument *document;
  char *plan_path, *owner_path;
  int lock; /* -1 while there is no draft */
  guint pending;
  TlPlan *seen;
  bool has_complained;
};

static char *
get_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "trainledger", "drafts", NULL);
}

static int
take_lock (const char *owner_path, int flags)
{
  const int lock = g_open (owner_path, O_RDWR | O_CLOEXEC | flags, 0600);

  if (lock < 0 || flock (lock, LOCK_EX | LOCK_NB) == 0)
    return lock;
  g_close (lock, NULL);
  return -1;
}

static void
delete_files (TlDraft *draft)
{
  if (draft->lock < 0)
    return;
  g_unlink (draft->plan_path);
  g_unlink (draft->owner_path);
  g_close (draft->lock, NULL);
  draft->lock = -1;
}

static bool
write_draft (TlDraft *draft, TlDocument *document)
{
  const char *path = tl_document_get_path (document), *sum = tl_document_get_disk_sum (document);
  g_autofree char *folder = get_folder (),
                  *origin = g_strconcat (sum != NULL ? sum : "", "\n", path, NULL);
  const size_t length = strlen (origin);

  if (draft->lock < 0 && g_mkdir_with_parents (folder, 0700) == 0)
    draft->lock = take_lock (draft->owner_path, O_CREAT);
  return draft->lock >= 0 && pwrite (draft->lock, origin, length, 0) == (ssize_t)length
         && ftruncate (draft->lock, (off_t)length) == 0
         && tl_plan_save (tl_document_get_plan (document), draft->plan_path, NULL);
}

static gboolean
keep (gpointer data)
{
  TlDraft *draft = data;

  draft->pending = 0;
  if (!tl_document_is_modified (draft->document))
    delete_files (draft);
  else if (!write_draft (draft, draft->document) && !draft->has_complained)
    {
      draft->has_complained = true;
      tl_document_tell (draft->document, _ ("No draft can be kept of this plan. Save it often."));
    }
  return G_SOURCE_REMOVE;
}

static void
on_changed (TlDocument *document, TlDraft *draft)
{
  const TlPlan *plan = tl_document_get_plan (document);

  if (plan == draft->seen)
    return;
  g_clear_pointer (&draft->seen, tl_plan_unref);
  draft->seen = tl_plan_ref (plan);
  if (draft->pending == 0)
    draft->pending = g_timeout_add (DELAY_MILLISECONDS, keep, draft);
}

static TlDraft *
new_named (TlCatalogueStore *store, const char *name)
{
  g_autofree char *folder = get_folder ();
  TlDraft *draft = g_new (TlDraft, 1);

  *draft = (TlDraft){ tl_document_new (store), g_strdup_printf ("%s/%s.json", folder, name),
                      g_strdup_printf ("%s/%s.owner", folder, name), .lock = -1 };
  g_signal_connect (draft->document, "changed", G_CALLBACK (on_changed), draft);
  return draft;
}

static void
free_draft (TlDraft *draft)
{
  if (draft->lock >= 0)
    g_close (draft->lock, NULL);
  g_signal_handlers_disconnect_by_data (draft->document, draft);
  g_object_unref (draft->document);
  g_clear_handle_id (&draft->pending, g_source_remove);
  g_clear_pointer (&draft->seen, tl_plan_unref);
  g_free (draft->plan_path);
  g_free (draft->owner_path);
  g_free (draft);
}

/* It takes the files over, so that a second crash loses nothing. */
static bool
recover (TlDraft *draft)
{
  g_autofree char *origin = NULL;

  draft->lock = take_lock (draft->owner_path, 0);
  if (draft->lock < 0 || !g_file_get_contents (draft->owner_path, &origin, NULL, NULL))
    return false;

  g_autoptr (TlPlan) plan =
      tl_plan_load (draft->plan_path, tl_document_get_catalogue (draft->document), NULL);
  g_auto (GStrv) lines = g_strsplit (origin, "\n", 2);
  const bool has_path = lines[0] != NULL && lines[1] != NULL && lines[1][0] != '\0';

  if (plan != NULL)
    tl_document_restore (draft->document, plan, has_path ? lines[1] : NULL, lines[0]);
  return plan != NULL;
}

TlDraft *
tl_draft_new (TlCatalogueStore *store)
{
  g_autofree char *name = g_uuid_string_random ();

  return new_named (store, name);
}

TlDocument *
tl_draft_get_document (const TlDraft *draft)
{
  return draft->document;
}

void
tl_draft_discard (TlDraft *draft)
{
  delete_files (draft);
  free_draft (draft);
}

GPtrArray *
tl_draft_recover_all (TlCatalogueStore *store)
{
  g_autofree char *folder = get_folder ();
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  GPtrArray *drafts = g_ptr_array_new ();

  for (const char *file; listing != NULL && (file = g_dir_read_name (listing)) != NULL;)
    if (g_str_has_suffix (file, ".owner"))
      {
        g_autofree char *name = g_strndup (file, strcspn (file, "."));
        TlDraft *draft = new_named (store, name);

        if (recover (draft))
          g_ptr_array_add (drafts, draft);
        else
          free_draft (draft); /* its files stay where they are */
      }
  return drafts;
}
