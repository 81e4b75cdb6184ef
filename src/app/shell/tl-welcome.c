#include "app/shell/tl-welcome.h"

#include "app/document/tl-recent.h"
#include "plan/tl-template.h"

#define COLUMNS 3

struct _TlWelcome
{
  AdwBin parent_instance;

  GtkGrid *templates;
  GtkWidget *recent_group;
  GtkListBox *recent;
};

G_DEFINE_FINAL_TYPE (TlWelcome, tl_welcome, ADW_TYPE_BIN)

static GtkWidget *
make_card (const TlTemplate *template)
{
  GtkBox *words =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  GtkWidget *card = g_object_new (GTK_TYPE_BUTTON, "child", words, "css-classes",
                                  (const char *[]){ "card", "template", NULL }, NULL);

  gtk_box_append (words, g_object_new (GTK_TYPE_LABEL, "label", _ (template->title), "xalign", 0.0,
                                       "css-classes", (const char *[]){ "title-4", NULL }, NULL));
  gtk_box_append (words, g_object_new (GTK_TYPE_LABEL, "label", _ (template->question), "xalign",
                                       0.0, "wrap", TRUE, "max-width-chars", 24, "css-classes",
                                       (const char *[]){ "body", "dim-label", NULL }, NULL));
  tl_widget_set_label (card, _ (template->title));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (card), "s", template->id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (card), "win.template");
  return card;
}

static void
tl_welcome_class_init (TlWelcomeClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE ("welcome.ui"));
  gtk_widget_class_bind_template_child (widget_class, TlWelcome, templates);
  gtk_widget_class_bind_template_child (widget_class, TlWelcome, recent_group);
  gtk_widget_class_bind_template_child (widget_class, TlWelcome, recent);
}

static void
tl_welcome_init (TlWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (int i = 0; tl_templates[i].id != NULL; i++)
    gtk_grid_attach (self->templates, make_card (&tl_templates[i]), i % COLUMNS, i / COLUMNS, 1, 1);
  tl_welcome_list_recent (self);
}

void
tl_welcome_list_recent (TlWelcome *self)
{
  g_auto (GStrv) paths = tl_recent_list ();

  tl_list_box_clear (self->recent);
  for (char **path = paths; *path != NULL; path++)
    {
      GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "activatable", TRUE, "title-lines", 1,
                                     "subtitle-lines", 1, NULL);
      g_autofree char *folder = g_path_get_dirname (*path);

      tl_row_take_title (row, g_filename_display_basename (*path));
      tl_row_take_subtitle (row, g_filename_display_name (folder));
      gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "^ay", *path);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-path");
      gtk_list_box_append (self->recent, row);
    }
  gtk_widget_set_visible (self->recent_group, paths[0] != NULL);
}
