#include "app/dialogs/tl-exports.h"
#include "app/dialogs/tl-task.h"
#include "app/document/tl-view.h"
#include "app/widgets/tl-prompt.h"

#define ORDER_DATA "tl-order"

typedef struct
{
  GPtrArray *plans;
  TlEstimate *earlier;
  char *path;
  TlSheet sheet;

  bool of_charts;
  const TlChartKind *kind;
  TlFormat format;
  TlChartStyle style; /* it owns the title */

  TlPaper *paper; /* to print */
} Order;

static void
free_order (void *data)
{
  Order *order = data;

  g_ptr_array_unref (order->plans);
  g_clear_pointer (&order->earlier, tl_estimate_unref);
  g_clear_pointer (&order->paper, tl_paper_free);
  g_free (order->path);
  g_free (tl_unconst (order->style.title));
  g_free (order);
}

static Order *
new_order (gpointer widget, const GPtrArray *others)
{
  TlDocument *document = tl_widget_get_document (widget);
  Order *order = g_new0 (Order, 1);

  order->plans = tl_document_list_plans (document, others);
  order->earlier = tl_document_get_estimate (document) != NULL
                       ? tl_estimate_ref (tl_document_get_estimate (document))
                       : NULL;
  return order;
}

static bool
write_order (void *data, const TlCatalogue *catalogue, TlProgress progress, GError **error)
{
  const Order *order = data;
  g_autoptr (GPtrArray) estimates =
      tl_estimates_new (order->plans, catalogue, order->earlier, progress.cancellable);
  g_autoptr (TlChart) chart =
      order->kind != NULL ? tl_chart_kind_build_whole (order->kind, estimates->pdata[0]) : NULL;
  guint count;

  if (g_cancellable_set_error_if_cancelled (progress.cancellable, error))
    return false;
  if (!order->of_charts)
    return tl_report_export (estimates, order->path, order->sheet, progress, error);
  return chart != NULL ? tl_chart_export (chart, order->path, &order->style, error)
                       : tl_charts_export_all (estimates->pdata[0], order->path, order->format,
                                               &order->style, &count, error);
}

static void
on_written (TlWindow *window, void *order)
{
  g_autofree char *name = g_filename_display_basename (((const Order *)order)->path);

  tl_widget_toast (window, _ ("Exported “%s”"), name);
}

/* A folder of its own, so that no file is replaced unasked. */
static char *
name_new_folder (const char *parent, const TlPlan *plan)
{
  g_autofree char *name = g_strdelimit (
      g_strdup_printf (_ ("Charts of %.80s"), tl_plan_get_title (plan)), "/\n\r\t", '-');
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  char *path = g_build_filename (parent, valid, NULL);

  for (int number = 2; g_file_test (path, G_FILE_TEST_EXISTS); number++)
    {
      g_free (path);
      path = g_strdup_printf ("%s/%s %d", parent, valid, number);
    }
  return path;
}

static void
on_place_chosen (GtkWindow *from, const char *path, const char *detail)
{
  static const TlTaskClass writing = { write_order, on_written, free_order,
                                       N_ ("Nothing Was Exported"), .outlasts_window = true };
  TlWindow *window = tl_widget_get_window (from);
  Order *order = g_object_steal_data (G_OBJECT (from), ORDER_DATA);

  order->path = order->of_charts && order->kind == NULL
                    ? name_new_folder (path, order->plans->pdata[0])
                    : g_strdup (path);
  if (!TL_IS_WINDOW (from) && order->plans->len == 1)
    gtk_window_close (from);
  tl_task_run (window, &writing, _ ("Exporting…"), order);
}

/* The @wanted one of @formats comes first. */
static void
ask_for_place (GtkWindow *from, Order *order, const TlChoice *formats, guint wanted,
               const char *suffix)
{
  const bool is_folder = order->of_charts && order->kind == NULL;
  g_autofree char *stem =
      g_strjoin (" - ", tl_plan_get_title (order->plans->pdata[0]), suffix, NULL);
  g_autoptr (GPtrArray) filters = g_ptr_array_new ();

  for (guint i = 0; formats[i].key != NULL && !is_folder; i++)
    {
      g_ptr_array_insert (filters, i == wanted ? 0 : -1, _ (formats[i].label));
      g_ptr_array_insert (filters, i == wanted ? 1 : -1, tl_unconst (formats[i].key));
    }
  g_ptr_array_add (filters, NULL);
  g_object_set_data_full (G_OBJECT (from), ORDER_DATA, order, free_order);
  tl_prompt_for_file (from, &(TlFileRequest){ _ ("Export"),
                                              is_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                                        : GTK_FILE_CHOOSER_ACTION_SAVE,
                                              (const char *const *)filters->pdata,
                                              tl_document_get_path (tl_widget_get_document (from)),
                                              stem, NULL, on_place_chosen });
}

static bool
write_paper (void *data, const TlCatalogue *catalogue, TlProgress progress, GError **error)
{
  Order *order = data;
  g_autoptr (GPtrArray) estimates =
      tl_estimates_new (order->plans, catalogue, order->earlier, progress.cancellable);

  order->paper = tl_report_write_paper (estimates, progress, error);
  return order->paper != NULL;
}

static void
draw_page (GtkPrintOperation *operation, GtkPrintContext *context, int index, gpointer pages)
{
  tl_pages_paint (pages, (guint)index, gtk_print_context_get_cairo_context (context),
                  gtk_print_context_get_width (context), gtk_print_context_get_height (context));
}

static void
print_paper (TlWindow *window, void *data)
{
  const Order *order = data;
  g_autoptr (TlPages) pages = tl_pages_new (order->paper, order->sheet);
  g_autoptr (GtkPrintOperation) operation = tl_exports_new_print_operation (pages, order->sheet);
  g_autoptr (GError) error = NULL;

  gtk_print_operation_set_job_name (operation, order->paper->title);
  if (gtk_print_operation_run (operation, GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG,
                               GTK_WINDOW (window), &error)
      == GTK_PRINT_OPERATION_RESULT_ERROR)
    tl_prompt_error (GTK_WINDOW (window), _ ("Nothing Was Printed"), error);
}

GtkPrintOperation *
tl_exports_new_print_operation (const TlPages *pages, TlSheet sheet)
{
  GtkPrintOperation *operation = gtk_print_operation_new ();
  g_autoptr (GtkPageSetup) setup = gtk_page_setup_new ();
  g_autoptr (GtkPaperSize) size =
      gtk_paper_size_new (sheet == TL_SHEET_A4 ? GTK_PAPER_NAME_A4 : GTK_PAPER_NAME_LETTER);

  gtk_page_setup_set_paper_size (setup, size);
  g_object_set (operation, "default-page-setup", setup, "use-full-page", TRUE, "n-pages",
                (int)tl_pages_count (pages), "unit", GTK_UNIT_POINTS, NULL);
  g_signal_connect (operation, "draw-page", G_CALLBACK (draw_page), tl_unconst (pages));
  return operation;
}

void
tl_exports_ask_for_chart (GtkWindow *dialog, const TlChartKind *kind, TlFormat format,
                          const TlChartStyle *style)
{
  Order *order = new_order (dialog, NULL);

  order->of_charts = true;
  order->kind = kind;
  order->format = format;
  order->style = *style;
  order->style.title = g_strdup (style->title);
  ask_for_place (dialog, order, tl_formats, format, kind != NULL ? _ (kind->label) : NULL);
}

void
tl_exports_ask_for_report (GtkWindow *from, const GPtrArray *others, TlReportFormat format,
                           TlSheet sheet)
{
  Order *order = new_order (from, others);

  order->sheet = sheet;
  ask_for_place (from, order, tl_report_formats, format,
                 order->plans->len > 1     ? _ ("Comparison")
                 : format == TL_REPORT_CSV ? _ ("Ledger")
                                           : NULL);
}

void
tl_exports_print (TlWindow *window, TlSheet sheet)
{
  static const TlTaskClass printing = { write_paper, print_paper, free_order,
                                        N_ ("Nothing Was Printed") };
  Order *order = new_order (window, NULL);

  order->sheet = sheet;
  tl_task_run (window, &printing, _ ("Preparing to print…"), order);
}

GPtrArray *
tl_document_list_plans (TlDocument *document, const GPtrArray *others)
{
  GPtrArray *plans = g_ptr_array_new_with_free_func ((GDestroyNotify)tl_plan_unref);

  g_ptr_array_add (plans, tl_plan_ref (tl_document_get_plan (document)));
  for (guint i = 0; others != NULL && i < others->len; i++)
    g_ptr_array_add (plans, tl_plan_ref (others->pdata[i]));
  return plans;
}

bool
tl_widget_copy_chart (gpointer widget, const TlChart *chart, const TlChartStyle *style)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) png = tl_chart_render (chart, TL_FORMAT_PNG, style, &error);
  g_autoptr (GdkTexture) texture = png != NULL ? gdk_texture_new_from_bytes (png, &error) : NULL;

  if (texture != NULL)
    gdk_clipboard_set_texture (gtk_widget_get_clipboard (widget), texture);
  tl_widget_toast (widget, "%s", texture != NULL ? _ ("Chart copied") : error->message);
  return texture != NULL;
}
