#pragma once

#include "app/document/tl-view.h"

/* Shows the working behind the figure that @link names. */
void tl_working_dialog_show (GtkWindow *parent, TlDocument *document, const char *link);
