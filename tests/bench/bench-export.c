#include "charts/tl-charts.h"
#include "export/tl-chart-export.h"
#include "export/tl-pages.h"
#include "plan/tl-template.h"
#include "report/tl-proposal.h"
#include "tl-bench.h"

#define ROUNDS 3

static double
time_proposal (const TlPlan *plan)
{
  const double start = tl_bench_milliseconds ();
  g_autoptr (TlEstimate) estimate = tl_estimate_new (plan, tl_catalogue_get_builtin ());
  g_autoptr (TlPaper) paper = tl_proposal_new (estimate);
  g_autoptr (TlPages) pages = tl_pages_new (paper, TL_SHEET_A4);

  g_bytes_unref (tl_pages_to_pdf (pages, NULL));
  return tl_bench_milliseconds () - start;
}

/* The window has simulated the plan already. */
static double
time_chart (const TlEstimate *estimate, const TlChartKind *kind)
{
  const double start = tl_bench_milliseconds ();
  g_autoptr (TlChart) chart = kind->build (estimate);

  g_bytes_unref (tl_chart_render (chart, TL_FORMAT_PNG, &(TlChartStyle){ 0 }, NULL));
  return tl_bench_milliseconds () - start;
}

int
main (void)
{
  double proposal = 0, slowest = 0, times[ROUNDS];
  g_autoptr (GArray) charts = g_array_new (FALSE, FALSE, sizeof (double));
  g_autofree char *what = NULL;

  tl_init ();
  for (const TlTemplate *entry = tl_templates; entry->id != NULL; entry++)
    {
      g_autoptr (TlPlan) plan = tl_template_load (entry->id, tl_date_today (), NULL);
      g_autoptr (TlEstimate) estimate = tl_estimate_new (plan, tl_catalogue_get_builtin ());

      for (int i = 0; i < ROUNDS; i++)
        times[i] = time_proposal (plan);
      proposal = fmax (proposal, tl_bench_median (times, ROUNDS));

      g_autoptr (TlEstimate) simulated = tl_estimate_simulate (estimate, TL_FINE, NULL);

      for (const TlChartKind *kind = tl_chart_kinds; kind->id != NULL; kind++)
        {
          for (int i = 0; i < ROUNDS; i++)
            times[i] = time_chart (simulated, kind);

          const double time = tl_bench_median (times, ROUNDS);

          g_array_append_val (charts, time);
          if (time <= slowest)
            continue;
          slowest = time;
          g_free (what);
          what = g_strdup_printf ("The slowest chart: %s of %s", kind->id, entry->id);
        }
    }
  tl_bench_at_most ("A chart as a slide's PNG, the median of all",
                    tl_bench_median ((double *)charts->data, charts->len), 100, "ms");
  tl_bench_at_most (what, slowest, 100, "ms");
  tl_bench_at_most ("The proposal with its simulation, for the slowest template", proposal, 2000,
                    "ms");
  return 0;
}
