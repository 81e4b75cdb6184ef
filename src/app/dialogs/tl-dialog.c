#include "app/dialogs/tl-dialog.h"

#define DOCUMENT_DATA "tl-document"

G_DEFINE_ABSTRACT_TYPE (TlDialog, tl_dialog, ADW_TYPE_WINDOW)

static void
refresh (TlDialog *self)
{
  tl_view_refresh (GTK_WIDGET (self), tl_dialog_get_document (self));
  if (TL_DIALOG_GET_CLASS (self)->refresh != NULL)
    TL_DIALOG_GET_CLASS (self)->refresh (self, tl_dialog_get_document (self));
}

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

void
tl_dialog_show (GType type, GtkWindow *parent, TlDocument *document)
{
  tl_dialog_present (tl_dialog_new (type, parent, document));
}

TlDialog *
tl_dialog_new (GType type, GtkWindow *parent, TlDocument *document)
{
  TlDialog *self = g_object_new (type, "transient-for", parent, NULL);

  g_object_set_data_full (G_OBJECT (self), DOCUMENT_DATA, g_object_ref (document), g_object_unref);
  if (TL_DIALOG_GET_CLASS (self)->set_up != NULL)
    TL_DIALOG_GET_CLASS (self)->set_up (self, document);
  return self;
}

void
tl_dialog_present (TlDialog *self)
{
  g_signal_connect_object (tl_dialog_get_document (self), "changed", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  refresh (self);
  gtk_window_present (GTK_WINDOW (self));
}

TlDocument *
tl_dialog_get_document (TlDialog *self)
{
  return g_object_get_data (G_OBJECT (self), DOCUMENT_DATA);
}

GtkWindow *
tl_dialog_close (TlDialog *self)
{
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));

  gtk_window_close (GTK_WINDOW (self));
  return parent;
}
