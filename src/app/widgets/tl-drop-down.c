#include "app/widgets/tl-drop-down.h"

static bool
has_labels (GtkStringList *list, const GPtrArray *labels)
{
  for (guint i = 0; i < labels->len; i++)
    if (g_strcmp0 (gtk_string_list_get_string (list, i), labels->pdata[i]) != 0)
      return false;
  return g_list_model_get_n_items (G_LIST_MODEL (list)) == labels->len;
}

void
tl_drop_down_set_labels (GtkDropDown *drop_down, const GPtrArray *labels)
{
  GListModel *old = gtk_drop_down_get_model (drop_down);

  if (old != NULL && has_labels (GTK_STRING_LIST (old), labels))
    return;

  g_autoptr (GtkStringList) list = gtk_string_list_new (NULL);

  TL_FOR_EACH_ITEM (const char, label, labels)
    gtk_string_list_append (list, label);
  gtk_drop_down_set_model (drop_down, G_LIST_MODEL (list));
}
