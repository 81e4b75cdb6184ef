#include "analysis/tl-estimate.h"
#include "plan/tl-plan-json.h"
#include "tl-bench.h"

static const char one_run[] =
    "{\"format\": \"trainledger-plan\", \"start\": \"2027-01-01\","
    "\"runs\": [{\"parameters\": 8e9, \"tokens\": 2e12, \"gpus\": 256}],"
    "\"cloud\": {\"gpu\": \"h100-sxm\", \"on_demand_per_gpu_hour\": 3.5},"
    "\"failures\": {\"hardware\": \"modelled\", \"gpu_mtbf_hours\": 50000,"
    "\"save_minutes\": 1, \"restart_minutes\": 10}}";

static void
bench_evaluations (void)
{
  g_autoptr (GBytes) text = g_bytes_new_static (one_run, strlen (one_run));
  g_autoptr (TlPlan) plan = tl_plan_parse (text, tl_catalogue_get_builtin (), NULL);
  const int count = 10000;
  double rates[5];

  for (guint round = 0; round < G_N_ELEMENTS (rates); round++)
    {
      const double start = tl_bench_milliseconds ();

      for (int i = 0; i < count; i++)
        tl_estimate_unref (tl_estimate_new (plan, tl_catalogue_get_builtin ()));
      rates[round] = count * 1000 / (tl_bench_milliseconds () - start);
    }
  tl_bench_at_least ("Evaluations of one on-demand run with modelled faults",
                     tl_bench_median (rates, G_N_ELEMENTS (rates)), 20000, "a second");
}

static double
time_copies (int copies)
{
  g_autoptr (GBytes) text = g_bytes_new_static (one_run, strlen (one_run));
  g_autoptr (TlPlan) plan = tl_plan_parse (text, tl_catalogue_get_builtin (), NULL);
  double times[7];

  tl_plan_run (plan, 0)->tokens = 1e9;
  tl_plan_run (plan, 0)->count = copies;
  tl_plan_strategy (plan, 0)->owned_nodes.number = 32;
  plan->owned.node_price = 250000;
  for (guint round = 0; round < G_N_ELEMENTS (times); round++)
    {
      const double start = tl_bench_milliseconds ();

      tl_estimate_unref (tl_estimate_new (plan, tl_catalogue_get_builtin ()));
      times[round] = tl_bench_milliseconds () - start;
    }
  return tl_bench_median (times, G_N_ELEMENTS (times));
}

int
main (void)
{
  tl_init ();
  bench_evaluations ();
  tl_bench_at_most ("100,000 copies on owned nodes, against 10,000",
                    time_copies (100000) / time_copies (10000), 15, "times");
  return 0;
}
