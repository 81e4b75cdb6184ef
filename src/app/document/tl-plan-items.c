#include "app/document/tl-plan-items.h"

#define KEY_DATA "tl-key"

static void
update (TlDocument *document, GtkStringList *model)
{
  g_autofree char *list =
      tl_document_expand_key (document, g_object_get_data (G_OBJECT (model), KEY_DATA));
  g_autofree char *first = g_strconcat (list, ".0", NULL);
  const GPtrArray *items = tl_document_get_list (document, list);
  const guint before = g_list_model_get_n_items (G_LIST_MODEL (model));
  const guint after = items != NULL ? items->len : 0;
  /* A list within another is a different one once the selection there moves. */
  const bool is_same_list = g_strcmp0 (gtk_string_list_get_string (model, 0), first) == 0;
  const guint kept = is_same_list ? MIN (before, after) : 0;
  g_autoptr (GStrvBuilder) keys = g_strv_builder_new ();

  for (guint i = kept; i < after; i++)
    {
      g_autofree char *key = g_strdup_printf ("%s.%u", list, i);

      g_strv_builder_add (keys, key);
    }

  g_auto (GStrv) added = g_strv_builder_end (keys);

  gtk_string_list_splice (model, kept, before - kept, (const char *const *)added);
}

GListModel *
tl_plan_items_new (TlDocument *document, const char *key)
{
  GtkStringList *model = gtk_string_list_new (NULL);

  g_object_set_data_full (G_OBJECT (model), KEY_DATA, g_strdup (key), g_free);
  g_signal_connect_object (document, "changed", G_CALLBACK (update), model, 0);
  update (document, model);
  return G_LIST_MODEL (model);
}
