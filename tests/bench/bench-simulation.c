#include <sys/resource.h>

#include "analysis/tl-risk.h"
#include "plan/tl-plan-edit.h"
#include "plan/tl-plan-list.h"
#include "plan/tl-template.h"
#include "tl-bench.h"

#define ROUNDS 5
#define BARE_EVENTS 20000000

static double
time_trials (const TlEstimate *estimate, guint trials, guint threads, double *events)
{
  double times[ROUNDS];

  for (int i = 0; i < ROUNDS; i++)
    {
      const double start = tl_bench_milliseconds ();
      g_autoptr (TlSimulation) simulation =
          tl_estimate_simulate_with (estimate, &(TlTrials){ trials, TL_USUAL_SEED, threads });

      times[i] = tl_bench_milliseconds () - start;
      *events = simulation->odds->interruptions * trials;
    }
  return tl_bench_median (times, ROUNDS);
}

static double
time_bare_event (void)
{
  const double start = tl_bench_milliseconds ();
  TlRandom random = { 1 };
  double sum = 0;

  for (int i = 0; i < BARE_EVENTS; i++)
    sum += tl_random_exponential (&random);
  g_assert_cmpfloat_with_epsilon (sum / BARE_EVENTS, 1, 0.01);
  return (tl_bench_milliseconds () - start) / BARE_EVENTS;
}

int
main (void)
{
  tl_init ();

  g_autoptr (TlPlan) plan = tl_template_load ("pretrain", tl_date_today (), NULL);
  g_autoptr (TlPlan) faulty = tl_plan_copy (plan);
  g_autoptr (TlEstimate) estimate = tl_estimate_new (plan, tl_catalogue_get_builtin ());
  double events;
  const double on_two = time_trials (estimate, 10000, 2, &events);
  struct rusage usage;

  tl_bench_at_most ("10,000 trials of pretrain on two threads", on_two, 1000, "ms");
  tl_bench_at_least ("The same against one thread",
                     100 * time_trials (estimate, 10000, 1, &events) / on_two, 170, "% as fast");

  g_assert_true (tl_plan_set (faulty, tl_catalogue_get_builtin (), "failures.gpu_mtbf_hours", "100",
                              false, NULL));
  faulty->failures.restart_minutes = 1;
  while (faulty->strategies->len > 1)
    tl_plan_remove_item (faulty, "strategies", 1);

  g_autoptr (TlEstimate) of_faults = tl_estimate_new (faulty, tl_catalogue_get_builtin ());
  const double spent = time_trials (of_faults, 4000, 1, &events);

  tl_bench_at_least ("Faults a second, against a bare draw-and-log loop",
                     100 * time_bare_event () / (spent / events), 33.4, "%");
  tl_simulation_free (
      tl_estimate_simulate_with (estimate, &(TlTrials){ TL_MAX_TRIALS, TL_USUAL_SEED }));
  getrusage (RUSAGE_SELF, &usage);
  tl_bench_at_most ("Memory for a million trials of pretrain", (double)usage.ru_maxrss * 1024 / 1e6,
                    200, "MB");
  return 0;
}
