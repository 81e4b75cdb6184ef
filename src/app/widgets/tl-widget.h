/* Small conveniences for GTK's and libadwaita's own widgets. */
#pragma once

#include <adwaita.h>

#include "base/tl-base.h"

/* Frees @text, and returns it on one line and escaped. */
char *tl_markup_take_text (char *text);

/* The first widget within @root, itself included, for which @test holds. */
GtkWidget *tl_widget_find (GtkWidget *root, bool (*test) (GtkWidget *widget, const void *data),
                           const void *data);

void tl_widget_set_class (gpointer widget, const char *css_class, bool on);
void tl_widget_set_label (gpointer widget, const char *accessible_label);
/* These take @text. A label with none is hidden; a row's text stays text, not markup. */
void tl_label_take_text (GtkLabel *label, char *text);
/* A figure that opens to its working, unless @link is NULL. Takes both. */
void tl_label_take_figure (GtkLabel *label, char *text, char *link);
void tl_row_take_title (gpointer row, char *text);
void tl_row_take_subtitle (gpointer row, char *text);

/* Adds a figure with a line under it to the end of a row. Takes both. */
void tl_row_add_figure (gpointer row, char *figure, char *note);

void tl_list_box_clear (GtkListBox *list);
