/* A modal dialog about a document. The views in it follow the document, and Escape closes it. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_DIALOG (tl_dialog_get_type ())
G_DECLARE_DERIVABLE_TYPE (TlDialog, tl_dialog, TL, DIALOG, AdwWindow)

/* Either function may be NULL. */
struct _TlDialogClass
{
  AdwWindowClass parent_class;
  void (*set_up) (TlDialog *self, TlDocument *document);
  void (*refresh) (TlDialog *self, TlDocument *document); /* at first, and after each change */
};

/* For a dialog that needs nothing but the document. */
void tl_dialog_show (GType type, GtkWindow *parent, TlDocument *document);
/* For others, which are filled in between the two calls. */
TlDialog *tl_dialog_new (GType type, GtkWindow *parent, TlDocument *document);
void tl_dialog_present (TlDialog *self);

TlDocument *tl_dialog_get_document (TlDialog *self);

/* Closes the dialog, and returns the window that it was above. */
GtkWindow *tl_dialog_close (TlDialog *self);
