/* A plan resolved once, for any number of strategies to place. */
#pragma once

#include "model/size/tl-size.h"
#include "model/survive/tl-copy-time.h"

typedef struct
{
  const TlRun *run;
  const TlSupply
      *home;   /* what its figures are for, and where it is sized unless placed elsewhere */
  TlSize size; /* there */
  double slowdown;
  int after;  /* the run it waits for, or -1 */
  int copies; /* the same under every strategy; 0 for steady use */

  /* Serving is placed as the steady use that it comes to, and @run is then that load. */
  bool serves;
  double instances; /* on average, if it has instances of its own and so takes no nodes */

  /*< private >*/
  double last_end;
  TlRun *load;
} TlJob;

typedef struct TlWorkload
{
  TlPlan *plan;
  TlSupply *supplies;
  TlJob *jobs; /* one for each run */
  guint n_supplies, n_jobs;
  double horizon_hours;
  bool has_steady_use;

  /* For a trial. */
  const struct TlWorkload *expected; /* NULL otherwise */
  bool resizes;
  TlRandom random;

  /* How each run fares on each supply, filled in on first use from any thread. */
  struct TlFitCache *cache;
} TlWorkload;

/* Workloads are counted references. */
TlWorkload *tl_workload_new (const TlPlan *plan);

/* The same with each run's work multiplied by its entry of @slowdowns. */
TlWorkload *tl_workload_new_slowed (const TlPlan *plan, const double *slowdowns);

/* One trial of @expected, on its plan with drawn inputs. Its copies are drawn from @random, and
 * save at the intervals that were planned. Runs are sized afresh only if it @resizes. */
TlWorkload *tl_workload_new_for_trial (const TlWorkload *expected, const TlPlan *plan,
                                       const double *slowdowns, bool resizes, TlRandom random);

TlWorkload *tl_workload_ref (const TlWorkload *workload);
void tl_workload_unref (TlWorkload *workload);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlWorkload, tl_workload_unref)

const TlSize *tl_workload_get_size (const TlWorkload *workload, guint run, guint supply);

/* One copy, or one hour of steady use. */
const TlSurvival *tl_workload_survive (const TlWorkload *workload, guint run, guint supply,
                                       TlCapacity capacity);

/* How a copy fares. On spot it falls back so as to end within @hours_left, which may be INFINITY.
 * In a trial the same copy has the same luck under every strategy. */
TlCopyTime tl_workload_run_copy (const TlWorkload *workload, guint run, int copy, guint supply,
                                 TlCapacity capacity, double hours_left);

/* What to allow for a copy on demand, so as to be nearly sure of it. */
double tl_workload_get_safe_hours (const TlWorkload *workload, guint run, guint supply);

/* The work itself, each run at home: hours summed over all copies and steady use, serving aside,
 * and the same weighted by their GPUs. */
void tl_workload_get_work (const TlWorkload *workload, double *hours, double *gpu_hours);
