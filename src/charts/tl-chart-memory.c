#include "advice/tl-labels.h"
#include "base/tl-format.h"
#include "charts/tl-charts.h"

#define HUE 11

G_STATIC_ASSERT (TL_N_MEMORY_PARTS <= TL_MAX_PARTS);

static void
add_row (TlBars *bars, const TlJob *job)
{
  const TlMemory *memory = &job->size.memory;
  TlBarRow *row = tl_bars_add_row (bars, g_strdup (job->run->name), tl_ink_hue (HUE));
  TlBar *bar = tl_bar_row_add (row, 0);

  memcpy (bar->parts, memory->parts_gb, sizeof memory->parts_gb);
  bar->alert = !memory->fits;
  row->note = tl_format_gpus (job->run->gpus);
}

TlChart *
tl_chart_memory (const TlEstimate *estimate)
{
  const TlPlan *plan = estimate->plan;
  const TlGpu *gpu = estimate->workload->supplies[TL_FIRST_CLOUD].hardware.gpu;
  const int fullest = tl_estimate_get_fullest_run (estimate);
  TlChart *chart = tl_chart_new (plan->currency, plan->start);
  g_autoptr (TlScratch) s = tl_scratch_new ();

  chart->subtitle =
      g_strdup_printf (_ ("Estimated peak memory on each %s."), tl_gpu_get_name (gpu));
  if (fullest < 0)
    {
      chart->title = g_strdup (_ ("Memory is known only for runs that are sized by their model"));
      return chart;
    }

  const TlJob *job = &estimate->workload->jobs[fullest];
  const TlMemory *memory = &job->size.memory;
  TlBars *bars = tl_chart_add_bars (chart, _ ("Run"));
  TlBarColumn *column = tl_bars_add_column (bars, g_strdup (_ ("Memory")), TL_MEASURE_GB, 1);
  const char *limit = tl_keep (s, tl_format_number (gpu->memory_gb, 2));
  bool assumed = false;

  for (TlMemoryPart part = 0; part < TL_N_MEMORY_PARTS; part++)
    column->parts[part] = tl_memory_part_get_name (part);
  if (!isnan (gpu->memory_gb))
    column->limit =
        (TlLandmark){ g_strdup_printf (_ ("The GPU’s %s GB"), limit), { gpu->memory_gb, NAN } };
  for (guint i = 0; i < estimate->workload->n_jobs; i++)
    if (tl_run_has (tl_plan_run (plan, i), TL_RUN_IS_MODELLED)
        && ((int)i == fullest || bars->rows->len + ((int)i < fullest) < TL_MOST_OPTIONS))
      {
        add_row (bars, &estimate->workload->jobs[i]);
        assumed |= estimate->workload->jobs[i].size.shape.is_assumed;
      }

  chart->title =
      g_strdup_printf (memory->fits ? _ ("“%s” fits in %s GB a GPU, with %s")
                                    : _ ("“%s” does not fit: it needs %s GB a GPU, even with %s"),
                       job->run->name, tl_keep (s, tl_format_number (memory->total_gb, 2)),
                       tl_keep (s, tl_memory_describe_layout (memory)));
  if (assumed)
    tl_chart_add_note (chart,
                       _ ("Where a run does not give its model’s shape, a usual one is assumed."));
  chart->footnote =
      g_strdup (_ ("Activations after arXiv 2205.05198. The reserve is an assumption."));
  return chart;
}
