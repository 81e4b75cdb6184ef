#include <gio/gio.h>

#include "advice/tl-review.h"
#include "analysis/tl-risk.h"
#include "base/tl-file.h"
#include "export/tl-markdown.h"
#include "export/tl-report-export.h"
#include "export/tl-workbook.h"
#include "report/tl-portfolio.h"
#include "report/tl-proposal.h"

#define PLANS_ACROSS_A_PAGE 4
#define SIMULATION_SHARE 0.8 /* of the time that a report takes */

typedef struct
{
  TlProgressFunc report;
  void *data;
  guint done, count;
} Progress;

/* clang-format off */
const TlChoice tl_report_formats[] = {
  { "pdf", N_("PDF Document") }, { "xlsx", N_("Excel Workbook") }, { "csv", N_("CSV Data") },
  { "md", N_("Markdown") }, { 0 },
};
/* clang-format on */

static void
report_part (double share_done, void *data)
{
  const Progress *progress = data;

  if (progress->report != NULL)
    progress->report (SIMULATION_SHARE * (progress->done + share_done) / progress->count,
                      progress->data);
}

static bool
is_cancelled (GError **error)
{
  return g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error);
}

static bool
check_totals (const GPtrArray *estimates, GError **error)
{
  for (guint i = 0; i < estimates->len; i++)
    {
      const TlEstimate *estimate = estimates->pdata[i];
      g_autoptr (GPtrArray) reasons = tl_warnings_new ();

      if (tl_outcome_has_total (tl_estimate_get_chosen (estimate)))
        continue;
      tl_review_infeasible (tl_estimate_get_chosen (estimate),
                            tl_plan_strategy (estimate->plan, estimate->chosen)->name,
                            estimate->plan, reasons);
      return tl_fail (error, TL_ERROR_INVALID, _ ("“%s” has nothing to report yet. %s"),
                      tl_plan_get_title (estimate->plan),
                      ((const TlWarning *)reasons->pdata[0])->message);
    }
  return true;
}

static bool
prepare (const GPtrArray *estimates, Progress progress, GError **error)
{
  if (!check_totals (estimates, error))
    return false;
  for (progress.count = estimates->len; progress.done < progress.count; progress.done++)
    tl_estimate_simulate (estimates->pdata[progress.done], TL_FINE,
                          &(TlTrials){ .report = report_part, .data = &progress });
  return !is_cancelled (error);
}

static TlPaper *
write_paper (const GPtrArray *estimates, guint most_columns, GError **error)
{
  return estimates->len == 1 ? tl_proposal_new (estimates->pdata[0])
                             : tl_portfolio_new (estimates, most_columns, error);
}

static GBytes *
take_text (char *text)
{
  return g_bytes_new_take (text, strlen (text));
}

static GBytes *
render (const GPtrArray *estimates, TlReportFormat format, TlSheet sheet, GError **error)
{
  const TlEstimate *first = estimates->pdata[0];

  if (format == TL_REPORT_CSV)
    {
      g_autoptr (TlTable) table = tl_table_of_ledgers (estimates);

      return take_text (tl_table_to_csv (table));
    }
  if (format == TL_REPORT_XLSX && estimates->len == 1)
    return tl_estimate_to_workbook (first, error);

  g_autoptr (TlPaper) paper =
      write_paper (estimates, format == TL_REPORT_PDF ? PLANS_ACROSS_A_PAGE : TL_MAX_PLANS, error);
  g_autoptr (TlPages) pages =
      paper != NULL && format == TL_REPORT_PDF ? tl_pages_new (paper, sheet) : NULL;

  if (paper == NULL)
    return NULL;
  return pages != NULL              ? tl_pages_to_pdf (pages, error)
         : format == TL_REPORT_XLSX ? tl_paper_to_workbook (paper, first->plan->currency, error)
                                    : take_text (tl_paper_to_markdown (paper));
}

bool
tl_report_format_for_path (const char *path, TlReportFormat *format, GError **error)
{
  const char *dot = strrchr (path, '.');

  for (*format = 0; dot != NULL && tl_report_formats[*format].key != NULL; (*format)++)
    if (g_ascii_strcasecmp (dot + 1, tl_report_formats[*format].key) == 0)
      return true;
  return tl_fail (error, TL_ERROR_INVALID, _ ("The name must end in .pdf, .xlsx, .csv or .md."));
}

TlPaper *
tl_report_write_paper (const GPtrArray *estimates, TlProgressFunc report, void *data,
                       GError **error)
{
  return prepare (estimates, (Progress){ report, data }, error)
             ? write_paper (estimates, PLANS_ACROSS_A_PAGE, error)
             : NULL;
}

bool
tl_report_export (const GPtrArray *estimates, const char *path, TlSheet sheet,
                  TlProgressFunc report, void *data, GError **error)
{
  TlReportFormat format;
  const bool is_ready =
      tl_report_format_for_path (path, &format, error)
      && (format == TL_REPORT_CSV ? check_totals (estimates, error)
                                  : prepare (estimates, (Progress){ report, data }, error));
  g_autoptr (GBytes) contents = is_ready ? render (estimates, format, sheet, error) : NULL;

  if (report != NULL)
    report (1, data);
  if (contents != NULL && !is_cancelled (error) && tl_file_write (path, contents, error))
    return true;
  tl_file_prefix_error (error, path);
  return false;
}

GPtrArray *
tl_estimates_new (const GPtrArray *plans, const TlEstimate *earlier)
{
  GPtrArray *estimates = g_ptr_array_new_with_free_func ((GDestroyNotify)tl_estimate_unref);

  for (guint i = 0; i < plans->len; i++)
    g_ptr_array_add (estimates, tl_estimate_new_after (plans->pdata[i], i == 0 ? earlier : NULL));
  return estimates;
}
