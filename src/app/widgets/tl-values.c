#include "app/widgets/tl-values.h"

struct _TlValuesItem
{
  GObject parent_instance;
  const void *value;
  GQuark identity;
};

G_DEFINE_FINAL_TYPE (TlValuesItem, tl_values_item, G_TYPE_OBJECT)

static guint changed_signal;

static void
tl_values_item_class_init (TlValuesItemClass *class)
{
  changed_signal = g_signal_new ("changed", TL_TYPE_VALUES_ITEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
tl_values_item_init (TlValuesItem *self)
{
}

const void *
tl_values_item_get (TlValuesItem *item)
{
  return item->value;
}

GListStore *
tl_values_bind (GtkListBox *box, GtkListBoxCreateWidgetFunc make_row, void *data)
{
  g_autoptr (GListStore) store = g_list_store_new (TL_TYPE_VALUES_ITEM);

  gtk_list_box_bind_model (box, G_LIST_MODEL (store), make_row, data, NULL);
  return store;
}

void
tl_values_replace (GListStore *store, void *const *values, guint count)
{
  g_list_store_remove_all (store);
  tl_values_update (store, values, count, NULL);
}

static void
truncate_store (GListStore *store, guint length)
{
  g_list_store_splice (store, length, g_list_model_get_n_items (G_LIST_MODEL (store)) - length,
                       NULL, 0);
}

void
tl_values_update (GListStore *store, void *const *values, guint count,
                  char *(*identity) (const void *value))
{
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *text = identity != NULL ? identity (values[i]) : NULL;
      g_autoptr (TlValuesItem) item = g_list_model_get_item (G_LIST_MODEL (store), i);

      if (item != NULL && item->identity == g_quark_from_string (text))
        {
          item->value = values[i];
          g_signal_emit (item, changed_signal, 0);
          continue;
        }

      g_autoptr (TlValuesItem) added = g_object_new (TL_TYPE_VALUES_ITEM, NULL);

      added->value = values[i];
      added->identity = g_quark_from_string (text);
      truncate_store (store, i);
      g_list_store_append (store, added);
    }
  truncate_store (store, count);
}
