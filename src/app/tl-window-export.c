/* Exporting a chart, off the main thread. */
#include "app/tl-dialogs.h"
#include "app/tl-window.h"
#include "chart/tl-export.h"
#include "charts/tl-charts.h"

typedef struct
{
  TlPlan *plan;
  const TlChartKind *kind;
  char *path;
} Export;

static void
free_export (gpointer data)
{
  Export *export = data;

  tl_plan_unref (export->plan);
  g_free (export->path);
  g_free (export);
}

static void
write_chart (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Export *export = data;
  g_autoptr (TlEstimate) estimate = tl_estimate_new (export->plan);
  g_autoptr (TlChart) chart = tl_chart_kind_build_whole (export->kind, estimate);
  GError *error = NULL;

  if (tl_chart_export (chart, export->path, TL_DEFAULT_IMAGE_SIZE, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWindow) window = data;
  g_autofree char *name =
      g_filename_display_basename (((const Export *)g_task_get_task_data (G_TASK (result)))->path);
  g_autoptr (GError) error = NULL;
  const bool written = g_task_propagate_boolean (G_TASK (result), &error);

  if (gtk_widget_get_visible (GTK_WIDGET (window)) && written)
    tl_widget_toast (window, _ ("Exported “%s”"), name);
  else if (gtk_widget_get_visible (GTK_WIDGET (window)))
    tl_tell_error (window, _ ("The Chart Was Not Exported"), error);
  g_application_release (g_application_get_default ());
}

static void
export_to (GtkWindow *window, const char *path, const char *kind)
{
  const Export export = { tl_plan_ref (tl_document_get_plan (tl_widget_get_document (window))),
                          tl_chart_kind_find (kind, NULL), g_strdup (path) };
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_written, g_object_ref (window));

  g_application_hold (g_application_get_default ()); /* closing the window must not cut it short */
  g_task_set_task_data (task, g_memdup2 (&export, sizeof export), free_export);
  g_task_run_in_thread (task, write_chart);
}

void
tl_window_ask_to_export (TlWindow *self, const char *kind)
{
  TlDocument *document = tl_window_get_document (self);
  const TlChartKind *found = tl_chart_kind_find (kind, NULL);
  const char *filters[] = { _ ("PNG Picture"),
                            "png",
                            _ ("SVG Drawing"),
                            "svg",
                            _ ("PDF Document"),
                            "pdf",
                            _ ("CSV Data"),
                            "csv",
                            NULL };

  if (found == NULL)
    return;

  g_autofree char *stem = g_strdup_printf (
      "%s - %s", tl_plan_get_title (tl_document_get_plan (document)), _ (found->label));
  tl_ask_for_file (GTK_WINDOW (self),
                   &(TlFileRequest){ _ ("Export Chart"), GTK_FILE_CHOOSER_ACTION_SAVE, filters,
                                     tl_document_get_path (document), stem, kind, export_to });
}
