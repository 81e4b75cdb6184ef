#include "app/dialogs/tl-compare-dialog.h"
#include "app/dialogs/tl-exports.h"
#include "app/dialogs/tl-task.h"
#include "app/widgets/tl-paper-view.h"
#include "app/widgets/tl-prompt.h"
#include "app/widgets/tl-settings.h"
#include "plan/tl-plan-json.h"
#include "report/tl-portfolio.h"

struct _TlCompareDialog
{
  TlDialog parent_instance;
  GtkBox *sheet;
  GPtrArray *others; /* TlPlan */
};

typedef struct
{
  TlCompareDialog *dialog;
  GPtrArray *plans; /* the open one first, and then the new one last */
  TlEstimate *earlier;
  char *path;
  TlPaper *paper;
} Addition;

G_DEFINE_FINAL_TYPE (TlCompareDialog, tl_compare_dialog, TL_TYPE_DIALOG)

static void
free_addition (void *data)
{
  Addition *addition = data;

  g_ptr_array_unref (addition->plans);
  g_clear_pointer (&addition->earlier, tl_estimate_unref);
  g_clear_pointer (&addition->paper, tl_paper_free);
  g_free (addition->path);
  g_free (addition);
}

static bool
compare (void *data, const TlCatalogue *catalogue, TlProgress progress, GError **error)
{
  Addition *addition = data;
  TlPlan *plan = tl_plan_load (addition->path, catalogue, error);

  if (plan == NULL)
    return false;
  g_ptr_array_add (addition->plans, plan);

  g_autoptr (GPtrArray) estimates =
      tl_estimates_new (addition->plans, catalogue, addition->earlier, progress.cancellable);

  addition->paper = tl_report_write_paper (estimates, progress, error);
  return addition->paper != NULL;
}

static void
show_comparison (TlWindow *window, void *data)
{
  Addition *addition = data;
  TlCompareDialog *self = addition->dialog;

  g_ptr_array_set_size (self->others, 0);
  for (guint i = 1; i < addition->plans->len; i++)
    g_ptr_array_add (self->others, tl_plan_ref (addition->plans->pdata[i]));
  tl_paper_view_fill (self->sheet, addition->paper);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.export", TRUE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.add",
                                 addition->plans->len < TL_MAX_PLANS);
}

static void
add_plan (GtkWindow *dialog, const char *path, const char *detail)
{
  static const TlTaskClass comparing = { compare, show_comparison, free_addition,
                                         N_ ("The Plan Cannot Be Compared") };
  TlCompareDialog *self = TL_COMPARE_DIALOG (dialog);
  TlDocument *document = tl_widget_get_document (self);
  Addition *addition = g_new0 (Addition, 1);

  addition->dialog = self;
  addition->path = g_strdup (path);
  addition->earlier = tl_document_get_estimate (document) != NULL
                          ? tl_estimate_ref (tl_document_get_estimate (document))
                          : NULL;
  addition->plans = tl_document_list_plans (document, self->others);
  tl_task_run (self, &comparing, _ ("Comparing…"), addition);
}

static void
ask_to_add (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tl_prompt_for_file (GTK_WINDOW (widget),
                      &(TlFileRequest){ _ ("Add Plan"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                        (const char *[]){ _ ("Plans"), "json", NULL },
                                        tl_document_get_path (tl_widget_get_document (widget)),
                                        .chosen = add_plan });
}

static void
export_comparison (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tl_exports_ask_for_report (GTK_WINDOW (widget), TL_COMPARE_DIALOG (widget)->others, TL_REPORT_PDF,
                             tl_settings_get_sheet ());
}

static void
tl_compare_dialog_finalize (GObject *object)
{
  g_ptr_array_unref (TL_COMPARE_DIALOG (object)->others);
  G_OBJECT_CLASS (tl_compare_dialog_parent_class)->finalize (object);
}

static void
tl_compare_dialog_class_init (TlCompareDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = tl_compare_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE ("compare-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, TlCompareDialog, sheet);
  gtk_widget_class_install_action (widget_class, "dialog.add", NULL, ask_to_add);
  gtk_widget_class_install_action (widget_class, "dialog.export", NULL, export_comparison);
}

static void
tl_compare_dialog_init (TlCompareDialog *self)
{
  self->others = g_ptr_array_new_with_free_func ((GDestroyNotify)tl_plan_unref);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.export", FALSE);
}

void
tl_compare_dialog_show (TlWindow *window)
{
  tl_dialog_present (tl_dialog_new (TL_TYPE_COMPARE_DIALOG, window));
}
