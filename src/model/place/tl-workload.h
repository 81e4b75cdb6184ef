/* A plan's runs, sized and survived once, for any number of strategies to place. */
#pragma once

#include "model/size/tl-size.h"
#include "model/survive/tl-copy-time.h"
#include "model/survive/tl-survive.h"
#include <pthread.h>

typedef enum
{
  TL_CAPACITY_OWNED,
  TL_CAPACITY_RESERVED,
  TL_CAPACITY_ON_DEMAND,
  TL_CAPACITY_SPOT,
  TL_CAPACITY_BLOCK
} TlCapacity;
#define TL_N_CAPACITIES (TL_CAPACITY_BLOCK + 1)
#define TL_N_POOLS (TL_CAPACITY_RESERVED + 1) /* the capacities that have a count of nodes */

typedef struct
{
  const TlRun *run;
  TlSize size[TL_N_SITES];
  int after;  /* the run it waits for, or -1 */
  int copies; /* the same under every strategy; 0 for steady use */

  /* Serving is placed as the steady use that it comes to, and @run is then that load. */
  bool serves;
  double instances; /* on average, if it has instances of its own and so takes no nodes */

  /*< private >*/
  TlExposure exposures[TL_N_CAPACITIES];
  int has_road[TL_N_CAPACITIES]; /* atomic */
  pthread_mutex_t paving;
  double last_end;
  TlRun *load;
} TlJob;

typedef struct TlWorkload
{
  TlPlan *plan;
  TlJob *jobs; /* one for each run */
  guint n_jobs;
  double horizon_hours;
  bool has_steady_use;

  /* For a trial. */
  const struct TlWorkload *expected; /* NULL otherwise */
  TlRandom random;
} TlWorkload;

TlWorkload *tl_workload_new (const TlPlan *plan);

/* The same with each run's work multiplied by its entry of @slowdowns. */
TlWorkload *tl_workload_new_slowed (const TlPlan *plan, const double *slowdowns);

/* One trial of @expected, on its plan with drawn inputs. Its copies are drawn from @random, and
 * save at the intervals that were planned. Runs are sized afresh only if it @resizes. */
TlWorkload *tl_workload_new_for_trial (const TlWorkload *expected, const TlPlan *plan,
                                       const double *slowdowns, bool resizes, TlRandom random);

void tl_workload_free (TlWorkload *workload);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlWorkload, tl_workload_free)

/* One copy, or one hour of steady use. It is worked out on first use, from any thread. */
const TlSurvival *tl_workload_survive (const TlWorkload *workload, guint run, TlCapacity capacity);

/* How a copy fares. On spot it falls back so as to end within @hours_left, which may be INFINITY.
 * In a trial the same copy has the same luck under every strategy. */
TlCopyTime tl_workload_run_copy (const TlWorkload *workload, guint run, int copy,
                                 TlCapacity capacity, double hours_left);

/* What to allow for a copy on demand, so as to be nearly sure of it. */
double tl_workload_get_safe_hours (const TlWorkload *workload, guint run);

/* The work itself, on the cloud's GPU: hours summed over all copies and steady use, serving aside,
 * and the same weighted by their GPUs. */
void tl_workload_get_work (const TlWorkload *workload, double *hours, double *gpu_hours);

static inline TlSite
tl_capacity_get_site (TlCapacity capacity)
{
  return capacity == TL_CAPACITY_OWNED ? TL_SITE_OWNED : TL_SITE_CLOUD;
}
