/* Bringing in outside files, by the file chooser or by dropping them on the window. */
#include "app/dialogs/tl-import-dialog.h"
#include "app/dialogs/tl-task.h"
#include "app/shell/tl-window.h"
#include "app/widgets/tl-prompt.h"
#include "import/tl-import.h"
#include "plan/tl-presets.h"

static void
on_import_chosen (GtkWindow *window, const char *path, const char *detail)
{
  tl_window_import (window, path, NULL);
}

static gboolean
on_drop (TlWindow *self, const GValue *value)
{
  g_autofree char *path = g_file_get_path (g_value_get_object (value));

  if (path != NULL)
    tl_window_import (self, path, NULL);
  return path != NULL;
}

void
tl_window_take_model (TlWindow *self, const TlModel *model)
{
  TlDocument *document = tl_window_get_document (self);
  g_autoptr (TlPlan) draft = tl_plan_copy (tl_document_get_plan (document));
  const guint run = tl_document_get_selection (document, "runs");

  tl_plan_take_model (draft, run, model);
  if (tl_widget_commit (self, draft))
    tl_widget_toast (
        self,
        model->approximate
            ? _ ("“%s” now trains %s. Its architecture is not known, so the count is rough.")
            : _ ("“%s” now trains %s"),
        tl_plan_run (draft, run)->name, model->name);
}

typedef struct
{
  GtkWindow *preview; /* of an earlier reading, or NULL */
  char *path;
  TlImportOptions *options;
  TlImport *import;
} Reading;

static void
free_reading (void *data)
{
  Reading *reading = data;

  g_free (reading->path);
  tl_record_free (reading->options);
  g_clear_pointer (&reading->import, tl_import_free);
  g_free (reading);
}

static bool
read_file (void *data, const TlCatalogue *catalogue, TlProgress progress, GError **error)
{
  Reading *reading = data;

  reading->import = tl_import_read (reading->path, catalogue, reading->options, progress, error);
  return reading->import != NULL;
}

static void
show_reading (TlWindow *self, void *data)
{
  Reading *reading = data;
  const TlImportKind kind = reading->import->kind;

  if (reading->preview != NULL)
    gtk_window_close (reading->preview);
  if (kind == TL_IMPORT_PLAN)
    tl_window_open (self, reading->path);
  else if (kind != TL_IMPORT_PRICES && tl_document_get_plan (tl_window_get_document (self)) == NULL)
    tl_widget_toast (self,
                     _ ("Open a plan or start from a template first, then bring in the file"));
  else if (kind == TL_IMPORT_MODEL)
    {
      tl_window_show_editor (self);
      tl_window_take_model (self, &reading->import->model);
      tl_editor_show_page (tl_window_get_editor (self), "scope");
    }
  else
    tl_import_dialog_show (self, reading->path, reading->options,
                           g_steal_pointer (&reading->import));
}

void
tl_window_import (gpointer window, const char *path, const TlImportOptions *options)
{
  static const TlTaskClass importing = { read_file, show_reading, free_reading,
                                         N_ ("The File Cannot Be Imported") };
  Reading *reading = g_new0 (Reading, 1);

  reading->preview = TL_IS_WINDOW (window) ? NULL : window;
  reading->path = g_strdup (path);
  reading->options =
      options != NULL ? tl_record_copy (options) : tl_record_new (&tl_import_options_schema);
  tl_task_run (window, &importing, _ ("Reading…"), reading);
}

void
tl_window_ask_to_import (TlWindow *self)
{
  tl_prompt_for_file (
      GTK_WINDOW (self),
      &(TlFileRequest){ .title = _ ("Import a Bill, Prices, Jobs, a Trace or a Model"),
                        .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                        .filters = (const char *[]){ NULL },
                        .chosen = on_import_chosen });
}

void
tl_window_accept_drops (TlWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_FILE, GDK_ACTION_COPY);

  /* Before any entry under the pointer takes the file's name for text. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
