/* A draft is two files. NAME.json is the plan. NAME.owner says which file the plan came from, and
 * is locked for as long as its program lives. */

#include "app/document/tl-draft.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "app/document/tl-view.h"
#include "plan/tl-plan-json.h"

#define DRAFT_DATA "tl-draft"
#define DELAY_MILLISECONDS 500

typedef struct
{
  TlWindow *window;
  char *plan_path, *owner_path;
  int lock; /* -1 while there is no draft */
  guint pending;
  TlPlan *seen;
  bool has_complained;
} Draft;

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
discard (Draft *draft)
{
  if (draft->lock < 0)
    return;
  g_unlink (draft->plan_path);
  g_unlink (draft->owner_path);
  g_close (draft->lock, NULL);
  draft->lock = -1;
}

static bool
write_draft (Draft *draft, TlDocument *document)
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
  Draft *draft = data;
  TlDocument *document = tl_window_get_document (draft->window);

  draft->pending = 0;
  if (!tl_document_is_modified (document))
    discard (draft);
  else if (!write_draft (draft, document) && !draft->has_complained)
    {
      draft->has_complained = true;
      tl_widget_toast (draft->window, _ ("No draft can be kept of this plan. Save it often."));
    }
  return G_SOURCE_REMOVE;
}

static void
on_changed (TlDocument *document, Draft *draft)
{
  const TlPlan *plan = tl_document_get_plan (document);

  if (plan == draft->seen)
    return;
  g_clear_pointer (&draft->seen, tl_plan_unref);
  draft->seen = tl_plan_ref (plan);
  if (draft->pending == 0)
    draft->pending = g_timeout_add (DELAY_MILLISECONDS, keep, draft);
}

/* A window goes only once its changes are saved or given up. */
static void
on_closed (Draft *draft)
{
  g_signal_handlers_disconnect_by_data (tl_window_get_document (draft->window), draft);
  g_signal_handlers_disconnect_by_data (draft->window, draft);
  g_clear_handle_id (&draft->pending, g_source_remove);
  discard (draft);
}

static void
free_draft (void *data)
{
  Draft *draft = data;

  g_clear_handle_id (&draft->pending, g_source_remove);
  g_clear_pointer (&draft->seen, tl_plan_unref);
  g_free (draft->plan_path);
  g_free (draft->owner_path);
  g_free (draft);
}

static void
name_files (Draft *draft, const char *name)
{
  g_autofree char *folder = get_folder ();

  g_free (draft->plan_path);
  g_free (draft->owner_path);
  draft->plan_path = g_strdup_printf ("%s/%s.json", folder, name);
  draft->owner_path = g_strdup_printf ("%s/%s.owner", folder, name);
}

void
tl_window_keep_drafts (TlWindow *window)
{
  Draft *draft = g_new (Draft, 1);
  g_autofree char *name = g_uuid_string_random ();

  *draft = (Draft){ window, .lock = -1 };
  name_files (draft, name);
  g_object_set_data_full (G_OBJECT (window), DRAFT_DATA, draft, free_draft);
  g_signal_connect (tl_window_get_document (window), "changed", G_CALLBACK (on_changed), draft);
  g_signal_connect_swapped (window, "unrealize", G_CALLBACK (on_closed), draft);
}

/* The new window takes the draft over, so that a second crash loses nothing. One that cannot be
 * read stays where it is. */
static bool
restore (GtkApplication *application, const char *name)
{
  g_autofree char *folder = get_folder (), *origin = NULL;
  g_autofree char *plan_path = g_strdup_printf ("%s/%s.json", folder, name),
                  *owner_path = g_strdup_printf ("%s/%s.owner", folder, name);
  const int lock = take_lock (owner_path, 0);
  g_autoptr (TlPlan) plan = lock >= 0 && g_file_get_contents (owner_path, &origin, NULL, NULL)
                                ? tl_plan_load (plan_path, tl_catalogue_get_builtin (), NULL)
                                : NULL;

  if (plan == NULL)
    {
      if (lock >= 0)
        g_close (lock, NULL);
      return false;
    }

  g_auto (GStrv) lines = g_strsplit (origin, "\n", 2);
  TlWindow *window = tl_window_new (application);
  Draft *draft = g_object_get_data (G_OBJECT (window), DRAFT_DATA);

  name_files (draft, name);
  draft->lock = lock;
  tl_document_restore (
      tl_window_get_document (window), plan,
      lines[0] != NULL && lines[1] != NULL && lines[1][0] != '\0' ? lines[1] : NULL, lines[0]);
  tl_window_show_editor (window);
  tl_editor_show_page (tl_window_get_editor (window), "overview");
  gtk_window_present (GTK_WINDOW (window));
  tl_widget_toast (window, _ ("Your unsaved changes were restored"));
  return true;
}

guint
tl_drafts_restore (GtkApplication *application)
{
  g_autofree char *folder = get_folder ();
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  guint count = 0;

  for (const char *file; listing != NULL && (file = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *name = g_strndup (file, strcspn (file, "."));

      count += g_str_has_suffix (file, ".owner") && restore (application, name);
    }
  return count;
}
