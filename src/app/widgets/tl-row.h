/* Rows of lists. Their text stays text, not markup, and any that is not const is freed. */
#pragma once

#include "app/widgets/tl-label.h"
#include "schema/tl-field.h"

AdwActionRow *tl_row_new (char *title, char *subtitle);
void tl_row_take_title (AdwActionRow *row, char *text);
void tl_row_take_subtitle (AdwActionRow *row, char *text);

/* These add to the end of a row. A figure has its @note under it. */
void tl_row_add_figure (AdwActionRow *row, char *figure, char *note);
GtkWidget *tl_row_add_button (AdwActionRow *row, const char *label);
GtkWidget *tl_row_add_remove_button (AdwActionRow *row, const char *tooltip);

/* Lists the labels of @choices. */
void tl_row_list_choices (AdwComboRow *row, const TlChoice *choices);
