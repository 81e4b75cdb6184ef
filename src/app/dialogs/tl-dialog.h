/* A modal dialog above a plan's window. The views in it follow the document, and Escape closes it.
 */
#pragma once

#include "app/document/tl-view.h"
#include "app/shell/tl-window.h"

#define TL_TYPE_DIALOG (tl_dialog_get_type ())
G_DECLARE_DERIVABLE_TYPE (TlDialog, tl_dialog, TL, DIALOG, AdwWindow)

struct _TlDialogClass
{
  AdwWindowClass parent_class;
  void (*refresh) (TlDialog *self, TlDocument *document); /* may be NULL */
};

gpointer tl_dialog_new (GType type, TlWindow *window);

/* Call it once the dialog is set up. */
void tl_dialog_present (gpointer self);
void tl_dialog_refresh (gpointer self);

/* Lists the labels of @choices. */
void tl_drop_down_fill (gpointer drop_down_or_combo_row, const TlChoice *choices);
