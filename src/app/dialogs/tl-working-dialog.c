#include "app/dialogs/tl-working-dialog.h"

#include "base/tl-format.h"
#include "base/tl-table.h"
#include "report/tl-explain.h"

#define FEW_STEPS 4
#define SHORT_HEIGHT 340

static GtkWidget *
make_row (const TlStep *step)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, NULL);
  g_autoptr (TlScratch) s = tl_scratch_new ();
  const char *formula = tl_keep (s, tl_step_get_formula (step)),
             *note = tl_keep (s, tl_text_one_line (step->note != NULL ? step->note : ""));

  tl_row_take_title (row, g_strdup (step->label));
  adw_action_row_set_subtitle (
      ADW_ACTION_ROW (row),
      tl_keep (s,
               g_markup_printf_escaped ("%s%s<i>%s</i>", formula,
                                        formula[0] != '\0' && note[0] != '\0' ? "\n" : "", note)));
  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             g_object_new (GTK_TYPE_LABEL, "label", step->result, "css-classes",
                                           (const char *[]){ "heading", "numeric", NULL }, NULL));
  return row;
}

void
tl_working_dialog_show (TlWindow *window, const char *link)
{
  const TlEstimate *estimate = tl_document_get_fresh_estimate (tl_window_get_document (window));
  g_autoptr (TlExplanation) working = estimate != NULL ? tl_explain_link (estimate, link) : NULL;

  if (working == NULL || working->steps->len == 0)
    return;

  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (TL_RESOURCE ("working-dialog.ui"));
  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "dialog"));
  AdwPreferencesGroup *group = NULL;

  for (guint i = 0; i < working->steps->len; i++)
    {
      const TlStep *step = working->steps->pdata[i];

      if (i == 0
          || g_strcmp0 (step->section, ((const TlStep *)working->steps->pdata[i - 1])->section)
                 != 0)
        {
          g_autofree char *title = g_markup_escape_text (step->section, -1);

          group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
          gtk_box_append (GTK_BOX (gtk_builder_get_object (builder, "groups")), GTK_WIDGET (group));
        }
      adw_preferences_group_add (group, make_row (step));
    }
  if (working->steps->len <= FEW_STEPS)
    g_object_set (dialog, "default-height", SHORT_HEIGHT, NULL);
  gtk_window_set_title (dialog, working->title);
  gtk_window_set_transient_for (dialog, GTK_WINDOW (window));
  gtk_window_present (dialog);
}
