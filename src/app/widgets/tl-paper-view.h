#pragma once

#include <gtk/gtk.h>

#include "report/tl-paper.h"

/* Replaces what @box holds by the paper's words and tables, which it takes out of it. */
void tl_paper_view_fill (GtkBox *box, TlPaper *paper);
