#include "app/widgets/tl-widget.h"

#include "base/tl-table.h"

char *
tl_markup_take_text (char *text)
{
  g_autofree char *owned = text;
  g_autofree char *line = tl_text_one_line (owned != NULL ? owned : "");

  return g_markup_escape_text (line, -1);
}

static gboolean
on_figure_activated (GtkWidget *label, const char *link)
{
  gtk_widget_activate_action (label, "win.explain", "s", link);
  return TRUE;
}

GtkWidget *
tl_widget_find (GtkWidget *root, bool (*test) (GtkWidget *widget, const void *data),
                const void *data)
{
  GtkWidget *found = test (root, data) ? root : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = tl_widget_find (child, test, data);
  return found;
}

void
tl_widget_set_class (gpointer widget, const char *css_class, bool on)
{
  (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, css_class);
}

void
tl_widget_set_label (gpointer widget, const char *accessible_label)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, accessible_label, -1);
}

void
tl_label_take_text (GtkLabel *label, char *text)
{
  g_autofree char *owned = text;
  g_autofree char *line = tl_text_one_line (owned != NULL ? owned : "");

  if (gtk_label_get_use_markup (label) || !g_str_equal (gtk_label_get_text (label), line))
    gtk_label_set_text (label, line);
  gtk_widget_set_visible (GTK_WIDGET (label), line[0] != '\0');
}

void
tl_label_take_figure (GtkLabel *label, char *text, char *link)
{
  g_autofree char *target = link;

  if (target == NULL || text == NULL)
    {
      tl_label_take_text (label, text);
      return;
    }
  if (!gtk_widget_has_css_class (GTK_WIDGET (label), "figure"))
    g_signal_connect (label, "activate-link", G_CALLBACK (on_figure_activated), NULL);
  gtk_widget_add_css_class (GTK_WIDGET (label), "figure");

  g_autofree char *shown = tl_markup_take_text (text);
  g_autofree char *hint = g_markup_escape_text (_ ("Show the Working"), -1);
  g_autofree char *markup =
      g_strdup_printf ("<a href=\"%s\" title=\"%s\">%s</a>", target, hint, shown);

  if (!g_str_equal (gtk_label_get_label (label), markup))
    gtk_label_set_markup (label, markup);
  gtk_widget_set_visible (GTK_WIDGET (label), TRUE);
}

void
tl_row_take_title (gpointer row, char *text)
{
  g_autofree char *markup = tl_markup_take_text (text);

  adw_preferences_row_set_title (row, markup);
}

void
tl_row_take_subtitle (gpointer row, char *text)
{
  g_autofree char *markup = tl_markup_take_text (text);

  adw_action_row_set_subtitle (row, markup);
}

void
tl_row_add_figure (gpointer row, char *figure, char *note)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                              GTK_ALIGN_CENTER, "width-request", 104, NULL);
  GtkLabel *first = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "css-classes",
                                  (const char *[]){ "heading", "numeric", NULL }, NULL);
  GtkLabel *second = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "css-classes",
                                   (const char *[]){ "caption", "dim-label", NULL }, NULL);

  tl_label_take_text (first, figure);
  tl_label_take_text (second, note);
  gtk_box_append (box, GTK_WIDGET (first));
  gtk_box_append (box, GTK_WIDGET (second));
  adw_action_row_add_suffix (row, GTK_WIDGET (box));
}

void
tl_list_box_clear (GtkListBox *list)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, 0)) != NULL;)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}
