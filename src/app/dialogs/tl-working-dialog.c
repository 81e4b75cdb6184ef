#include "app/dialogs/tl-working-dialog.h"

#include "base/tl-table.h"
#include "report/tl-explain.h"

#define FEW_STEPS 4
#define SHORT_HEIGHT 340

static GtkWidget *
make_row (const TlStep *step)
{
  AdwActionRow *row = tl_row_new (g_strdup (step->label), NULL);
  g_autoptr (TlScratch) s = tl_scratch_new ();
  const char *formula = tl_keep (s, tl_step_get_formula (step)),
             *note = tl_keep (s, tl_text_one_line (step->note != NULL ? step->note : ""));

  adw_action_row_set_subtitle (
      row, tl_keep (s, g_markup_printf_escaped ("%s%s<i>%s</i>", formula,
                                                formula[0] != '\0' && note[0] != '\0' ? "\n" : "",
                                                note)));
  adw_action_row_add_suffix (row,
                             g_object_new (GTK_TYPE_LABEL, "label", step->result, "css-classes",
                                           (const char *[]){ "heading", "numeric", NULL }, NULL));
  return GTK_WIDGET (row);
}

void
tl_working_dialog_show (GtkWindow *parent, TlDocument *document, const char *link)
{
  const TlEstimate *estimate = tl_document_get_fresh_estimate (document);
  g_autoptr (TlExplanation) working = estimate != NULL ? tl_explain_link (estimate, link) : NULL;

  if (working == NULL || working->steps->len == 0)
    return;

  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (TL_RESOURCE ("working-dialog.ui"));
  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "dialog"));
  AdwPreferencesGroup *group = NULL;
  const char *section = NULL;

  TL_FOR_EACH_ITEM (const TlStep, step, working->steps)
    {
      if (group == NULL || g_strcmp0 (step->section, section) != 0)
        {
          g_autofree char *title = g_markup_escape_text (step->section, -1);

          section = step->section;
          group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
          gtk_box_append (GTK_BOX (gtk_builder_get_object (builder, "groups")), GTK_WIDGET (group));
        }
      adw_preferences_group_add (group, make_row (step));
    }
  if (working->steps->len <= FEW_STEPS)
    g_object_set (dialog, "default-height", SHORT_HEIGHT, NULL);
  gtk_window_set_title (dialog, working->title);
  gtk_window_set_transient_for (dialog, parent);
  gtk_window_present (dialog);
}
