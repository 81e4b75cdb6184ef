/* Users' text in labels. Each function frees the texts that it is given. */
#pragma once

#include "app/widgets/tl-widget.h"

/* Returns @text on one line and escaped. */
char *tl_label_escape (char *text);

/* A label with no text is hidden. */
void tl_label_take_text (GtkLabel *label, char *text);
/* A figure that opens to its working, unless @link is NULL. */
void tl_label_take_figure (GtkLabel *label, char *text, char *link);
