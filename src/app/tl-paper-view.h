#pragma once

#include <gtk/gtk.h>

#include "report/tl-paper.h"

/* Replaces what @box holds by the paper's words and tables, which it takes out of it. */
void tl_box_show_paper (GtkBox *box, TlPaper *paper);
