#include "app/dialogs/tl-dialog.h"

G_DEFINE_ABSTRACT_TYPE (TlDialog, tl_dialog, ADW_TYPE_WINDOW)

static void
tl_dialog_class_init (TlDialogClass *class)
{
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (class), GDK_KEY_Escape, 0, "window.close",
                                       NULL);
}

static void
tl_dialog_init (TlDialog *self)
{
  g_object_set (self, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
}

gpointer
tl_dialog_new (GType type, TlWindow *window)
{
  return g_object_new (type, "transient-for", window, NULL);
}

void
tl_dialog_present (gpointer self)
{
  g_signal_connect_object (tl_widget_get_document (self), "changed", G_CALLBACK (tl_dialog_refresh),
                           self, G_CONNECT_SWAPPED);
  tl_dialog_refresh (self);
  gtk_window_present (self);
}

void
tl_dialog_refresh (gpointer self)
{
  if (tl_widget_get_window (self) == NULL)
    return;
  tl_view_refresh (self, tl_widget_get_document (self));
  if (TL_DIALOG_GET_CLASS (self)->refresh != NULL)
    TL_DIALOG_GET_CLASS (self)->refresh (self, tl_widget_get_document (self));
}

void
tl_drop_down_fill (gpointer drop_down_or_combo_row, const TlChoice *choices)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  for (; choices->key != NULL; choices++)
    gtk_string_list_append (labels, _ (choices->label));
  g_object_set (drop_down_or_combo_row, "model", labels, NULL);
}
