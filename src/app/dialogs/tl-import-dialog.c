#include "app/dialogs/tl-import-dialog.h"

#include "app/widgets/tl-form.h"
#include "app/widgets/tl-paper-view.h"
#include "catalogue/tl-catalogue.h"
#include "plan/tl-plan-check.h"
#include "report/tl-import-report.h"

struct _TlImportDialog
{
  TlDialog parent_instance;
  GtkBox *sheet, *column;
  GtkLabel *problem;
  GtkButton *accept;
  GtkListBox *form;
  char *path, *rate_currency;
  TlImportOptions *options; /* as it was read */
  TlImport *import;
};

G_DEFINE_FINAL_TYPE (TlImportDialog, tl_import_dialog, TL_TYPE_DIALOG)

static bool
needs_reading_again (TlImportDialog *self, const TlImportOptions *options)
{
  TL_FOR_EACH_FIELD (field, &tl_import_options_schema)
    if (field->offset < offsetof (TlImportOptions, rate)
        && !tl_field_equal (field, options, self->options))
      return true;
  return false;
}

static void
name_the_button (TlImportDialog *self)
{
  TlImportOptions *options = tl_record_copy (self->options);

  tl_form_read (self->form, options, NULL);
  gtk_button_set_label (self->accept,
                        needs_reading_again (self, options) || self->import->question != NULL
                            ? _ ("_Read Again")
                        : tl_import_count_faults (self->import) > 0 ? _ ("_Import the Other Rows")
                                                                    : _ ("_Import"));
  tl_record_free (options);
}

static bool
apply (TlImportDialog *self, const TlImportOptions *options, GError **error)
{
  TlWindow *window = tl_widget_get_window (self);
  const TlImport *import = self->import;
  g_autofree char *done = g_strdup_printf (_ ("Imported “%s”"), import->name);

  if (import->question != NULL)
    return tl_fail (error, TL_ERROR_INVALID, _ ("%s Choose below."), import->question);
  if (import->kind == TL_IMPORT_PRICES)
    {
      if (!tl_import_save_prices (import, options, error))
        return false;
      tl_windows_reload_catalogue ();
      tl_window_add_toast (
          window,
          g_object_new (ADW_TYPE_TOAST, "title",
                        _ ("The prices are in your catalogue. The plan keeps its own."),
                        "button-label", _ ("Undo"), "action-name", "win.undo-catalogue", NULL));
      return true;
    }

  g_autoptr (TlPlan) draft = tl_plan_copy (tl_document_get_plan (tl_widget_get_document (self)));

  if (!tl_import_apply (import, options, draft, error))
    return false;
  tl_window_show_editor (window);
  tl_widget_apply (window, draft, done);
  tl_editor_show_page (tl_window_get_editor (window), import->kind == TL_IMPORT_TRACE ? "failures"
                                                      : options->use == TL_USE_AS_DEMAND
                                                          ? "cloud-vs-on-prem"
                                                          : "tracking");
  return true;
}

static void
accept_import (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TlImportDialog *self = TL_IMPORT_DIALOG (widget);
  TlImportOptions *options = tl_record_copy (self->options);
  g_autoptr (GError) error = NULL;

  const bool reads_again =
      tl_form_read (self->form, options, &error) && needs_reading_again (self, options);

  if (reads_again)
    tl_window_import (self, self->path, options);
  else if (error == NULL)
    apply (self, options, &error);
  tl_record_free (options);
  if (error != NULL)
    tl_label_take_text (self->problem, g_strdup (tl_error_without_key (error)));
  else if (!reads_again)
    gtk_window_close (GTK_WINDOW (self));
}

static AdwActionRow *
offer (TlImportDialog *self, const char *key, bool applies)
{
  const TlField *field = tl_schema_find (&tl_import_options_schema, key);
  const bool is_open = g_strcmp0 (self->import->question_key, key) == 0;

  return applies || is_open || !tl_field_is_default (field, self->options)
             ? tl_form_add (self->form, field, self->options, self->rate_currency, NULL)
             : NULL;
}

static void
fill_form (TlImportDialog *self, const TlPlan *plan)
{
  const TlImport *import = self->import;
  const bool has_prices = import->kind == TL_IMPORT_PRICES;
  const char *wanted = tl_import_get_wanted_currency (import, plan);

  self->rate_currency = g_strdup (wanted != NULL ? wanted : TL_CATALOGUE_CURRENCY);
  offer (self, "dates", false);
  offer (self, "decimal", false);
  if (wanted != NULL)
    tl_row_take_title (offer (self, "rate", true),
                       g_strdup_printf (_ ("1 %s Is Worth, in %s"), import->currency.code, wanted));
  offer (self, "overlap",
         !has_prices && tl_import_find_same (import, plan) == NULL
             && tl_import_find_overlap (import, plan) != NULL);
  offer (self, "use", import->kind == TL_IMPORT_JOBS);
  offer (self, "account", import->has_filters);
  offer (self, "service", import->has_filters);
  offer (self, "tag", import->has_filters);
  offer (self, "provider", has_prices);
  offer (self, "dated", has_prices);
  tl_form_on_change (self->form, G_CALLBACK (name_the_button), self);
  gtk_widget_set_visible (GTK_WIDGET (self->form),
                          gtk_list_box_get_row_at_index (self->form, 0) != NULL);
}

static void
tl_import_dialog_finalize (GObject *object)
{
  TlImportDialog *self = TL_IMPORT_DIALOG (object);

  g_free (self->path);
  g_free (self->rate_currency);
  tl_record_free (self->options);
  tl_import_free (self->import);
  G_OBJECT_CLASS (tl_import_dialog_parent_class)->finalize (object);
}

static void
tl_import_dialog_class_init (TlImportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = tl_import_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE ("import-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, TlImportDialog, sheet);
  gtk_widget_class_bind_template_child (widget_class, TlImportDialog, column);
  gtk_widget_class_bind_template_child (widget_class, TlImportDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, TlImportDialog, accept);
  gtk_widget_class_install_action (widget_class, "dialog.accept", NULL, accept_import);
}

static void
tl_import_dialog_init (TlImportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->form = tl_form_new ();
  gtk_box_prepend (self->column, GTK_WIDGET (self->form));
}

void
tl_import_dialog_show (TlWindow *window, const char *path, const TlImportOptions *options,
                       TlImport *import)
{
  TlImportDialog *self = tl_dialog_new (TL_TYPE_IMPORT_DIALOG, window);
  const TlPlan *plan = tl_document_get_plan (tl_window_get_document (window));
  g_autoptr (TlPaper) paper =
      tl_import_describe (import, plan != NULL ? plan->currency : TL_CATALOGUE_CURRENCY);
  g_autofree char *title = g_strdup_printf (_ ("%s: %s"), paper->subtitle, paper->title);

  self->path = g_strdup (path);
  self->options = tl_record_copy (options);
  self->import = import;
  gtk_window_set_title (GTK_WINDOW (self), title);
  fill_form (self, plan);
  name_the_button (self);
  if (import->question != NULL)
    tl_label_take_text (self->problem, g_strdup_printf (_ ("%s Choose below."), import->question));
  else
    tl_paper_view_fill (self->sheet, paper);
  if (import->days->len > 0 && tl_import_find_same (import, plan) != NULL)
    tl_label_take_text (
        self->problem,
        g_strdup (_ ("The plan holds these figures already. They will not be added again.")));
  gtk_window_present (GTK_WINDOW (self));
}
