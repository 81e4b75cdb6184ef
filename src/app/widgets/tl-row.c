#include "app/widgets/tl-row.h"

AdwActionRow *
tl_row_new (char *title, char *subtitle)
{
  AdwActionRow *row = ADW_ACTION_ROW (adw_action_row_new ());

  tl_row_take_title (row, title);
  tl_row_take_subtitle (row, subtitle);
  return row;
}

void
tl_row_take_title (AdwActionRow *row, char *text)
{
  g_autofree char *markup = tl_label_escape (text);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), markup);
}

void
tl_row_take_subtitle (AdwActionRow *row, char *text)
{
  g_autofree char *markup = tl_label_escape (text);

  adw_action_row_set_subtitle (row, markup);
}

void
tl_row_add_figure (AdwActionRow *row, char *figure, char *note)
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

GtkWidget *
tl_row_add_button (AdwActionRow *row, const char *label)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, NULL);

  adw_action_row_add_suffix (row, button);
  return button;
}

GtkWidget *
tl_row_add_remove_button (AdwActionRow *row, const char *tooltip)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic",
                                    "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  tl_widget_set_tooltip_and_label (button, tooltip);
  adw_action_row_add_suffix (row, button);
  return button;
}

void
tl_row_list_choices (AdwComboRow *row, const TlChoice *choices)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  for (; choices->key != NULL; choices++)
    gtk_string_list_append (labels, _ (choices->label));
  adw_combo_row_set_model (row, G_LIST_MODEL (labels));
}
