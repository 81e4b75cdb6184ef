#include "model/place/tl-workload.h"

struct TlFitCache
{
  TlSize *size;
  TlExposure *firm, *on_spot;
};

/* Counts open-ended repeats on one schedule, that of renting on demand, so that every strategy
 * does the same work. Returns when the last copy ends on it. */
static double
count_copies (TlWorkload *workload, guint index)
{
  TlJob *job = &workload->jobs[index];
  const TlRun *run = tl_plan_run (workload->plan, index);
  double first = run->start_day * TL_HOURS_PER_DAY;

  if (!isnan (job->last_end))
    return job->last_end;
  if (job->after >= 0)
    {
      const double free_from = count_copies (workload, (guint)job->after);

      first = CLAMP (free_from, first, TL_NEVER_HOURS);
    }
  job->copies =
      tl_run_count_copies (job->run, workload->plan->start, workload->horizon_hours, first);
  job->last_end = first;
  if (job->copies > 0)
    {
      const double hours =
          tl_workload_survive (workload, index, job->home->index, TL_CAPACITY_ON_DEMAND)->elapsed;

      job->last_end =
          tl_run_repeats_by_calendar (job->run)
              ? tl_run_get_ready_hours (job->run, workload->plan->start, first, job->copies - 1)
                    + hours
              : first + job->copies * hours;
    }
  return job->last_end;
}

static void
turn_serving_into_load (TlJob *job)
{
  const TlRun *run = job->run;
  const double average = tl_run_get_serving_gpus (run),
               peak = tl_nodes_for (fmax (average * run->peak_ratio, 1), 1);
  const double share = run->autoscaled ? fmax (average, 1) / peak : 1;
  TlRun *load = g_memdup2 (run, sizeof *run); /* shallow: it borrows the plan's strings */

  load->sizing = TL_SIZING_STEADY;
  load->gpus = (int)peak;
  load->busy_share = isnan (run->instance_per_hour) ? fmin (share, 1) : 0;
  load->interruptible = false;
  load->start_day = job->last_end / TL_HOURS_PER_DAY;
  job->run = job->load = load;
  job->serves = true;
  job->instances = isnan (run->instance_per_hour) ? 0 : peak * share;
  job->after = -1;
  job->size = tl_size_on (load, &job->home->hardware, &job->home->hardware);
}

static TlSize
size_job (const TlWorkload *workload, guint run, guint supply)
{
  const TlJob *job = &workload->jobs[run];
  TlSize size = workload->resizes ? tl_size_on (job->run, &workload->supplies[supply].hardware,
                                                &job->home->hardware)
                                  : *tl_workload_get_size (workload->expected, run, supply);

  size.work_hours *= job->slowdown;
  return size;
}

static TlWorkload *
make_workload (const TlPlan *plan, const double *slowdowns, const TlWorkload *expected,
               bool resizes)
{
  TlWorkload *workload = g_atomic_rc_box_new0 (TlWorkload);

  workload->plan = tl_plan_ref (plan);
  workload->n_jobs = plan->runs->len;
  workload->jobs = g_new0 (TlJob, workload->n_jobs);
  workload->horizon_hours = tl_plan_get_horizon_hours (plan);
  workload->expected = expected;
  workload->resizes = resizes;
  workload->n_supplies = tl_supply_count (plan);
  workload->supplies = g_new (TlSupply, workload->n_supplies);
  workload->cache = g_new0 (struct TlFitCache, (size_t)workload->n_jobs * workload->n_supplies);
  for (guint i = 0; i < workload->n_supplies; i++)
    workload->supplies[i] = tl_supply_resolve (plan, i);
  for (guint i = 0; i < workload->n_jobs; i++)
    {
      TlJob *job = &workload->jobs[i];

      job->run = tl_plan_run (plan, i);
      job->after = expected != NULL && !expected->jobs[i].serves ? expected->jobs[i].after
                   : tl_run_has (job->run, TL_RUN_IS_LOAD)
                       ? -1
                       : tl_list_find_name (plan->runs, job->run->after);
      job->last_end = NAN;
      job->home = &workload->supplies[TL_FIRST_CLOUD];
      job->slowdown = slowdowns != NULL ? slowdowns[i] : 1;
      job->size = size_job (workload, i, job->home->index);
    }
  for (guint i = 0; i < workload->n_jobs; i++)
    count_copies (workload, i);
  for (guint i = 0; i < workload->n_jobs; i++)
    {
      if (tl_run_has (workload->jobs[i].run, TL_RUN_SERVES))
        turn_serving_into_load (&workload->jobs[i]);
      workload->has_steady_use |= tl_run_has (workload->jobs[i].run, TL_RUN_IS_LOAD);
    }
  return workload;
}

/* A trial needs expected values only to plan by, so they are those of @planned, in proportion. */
static TlSurvival
scale_survival (const TlSurvival *planned, const TlHazards *hazards, double work, double setup)
{
  const double factor = work * (1 + hazards->redo_share) / (planned->work + planned->redone);

  return (TlSurvival){ work,
                       setup,
                       work * hazards->redo_share,
                       factor * planned->saving,
                       factor * planned->lost,
                       factor * planned->restarting,
                       factor * (planned->billed - planned->setup) + setup,
                       factor * planned->waiting,
                       factor * (planned->elapsed - planned->setup) + setup,
                       factor * planned->interruptions,
                       planned->interval };
}

/* Keeps a copy of @value, unless another thread got there first with the same. */
static void *
publish (void **slot, const void *value, size_t size)
{
  void *copy = g_memdup2 (value, size);

  if (!g_atomic_pointer_compare_and_exchange (slot, NULL, copy))
    g_free (copy);
  return g_atomic_pointer_get (slot);
}

static TlExposure
expose (const TlWorkload *workload, guint run, guint supply, bool on_spot,
        const TlExposure *planned)
{
  const TlRun *given = workload->jobs[run].run;
  const TlSize *size = tl_workload_get_size (workload, run, supply);
  const bool steady = tl_run_has (given, TL_RUN_IS_LOAD);
  TlHazards hazards = tl_hazards_for (&workload->plan->failures, given, steady ? 1 : size->nodes,
                                      on_spot ? workload->supplies[supply].spot : NULL);

  if (planned == NULL)
    return (TlExposure){ hazards,
                         steady ? tl_survive_steadily (&hazards)
                                : tl_survive (&hazards, size->work_hours, given->setup_hours) };
  hazards.interval = planned->expected.interval;
  if (!steady)
    return (TlExposure){ hazards, scale_survival (&planned->expected, &hazards, size->work_hours,
                                                  given->setup_hours) };
  return (TlExposure){ hazards, tl_hazards_share_market (&hazards, &planned->hazards)
                                    ? planned->expected
                                    : tl_survive_steadily (&hazards) };
}

/* Reserved nodes and blocks are on-demand nodes paid for in another way. */
static const TlExposure *
get_exposure (const TlWorkload *workload, guint run, guint supply, bool on_spot)
{
  struct TlFitCache *cache = &workload->cache[run * workload->n_supplies + supply];
  TlExposure **slot = on_spot ? &cache->on_spot : &cache->firm;
  const TlExposure *known = g_atomic_pointer_get (slot);

  if (known != NULL)
    return known;

  const TlExposure exposure = expose (
      workload, run, supply, on_spot,
      workload->expected != NULL ? get_exposure (workload->expected, run, supply, on_spot) : NULL);

  return publish ((void **)slot, &exposure, sizeof exposure);
}

TlWorkload *
tl_workload_new (const TlPlan *plan)
{
  return make_workload (plan, NULL, NULL, true);
}

TlWorkload *
tl_workload_new_slowed (const TlPlan *plan, const double *slowdowns)
{
  return make_workload (plan, slowdowns, NULL, true);
}

TlWorkload *
tl_workload_new_for_trial (const TlWorkload *expected, const TlPlan *plan, const double *slowdowns,
                           bool resizes, TlRandom random)
{
  TlWorkload *workload = make_workload (plan, slowdowns, expected, resizes);

  workload->random = random;
  return workload;
}

static void
clear_workload (void *data)
{
  TlWorkload *workload = data;

  for (guint i = 0; i < workload->n_jobs * workload->n_supplies; i++)
    {
      g_free (workload->cache[i].size);
      g_free (workload->cache[i].firm);
      g_free (workload->cache[i].on_spot);
    }
  for (guint i = 0; i < workload->n_jobs; i++)
    g_free (workload->jobs[i].load);
  g_free (workload->cache);
  g_free (workload->jobs);
  g_free (workload->supplies);
  tl_plan_unref (workload->plan);
}

TlWorkload *
tl_workload_ref (const TlWorkload *workload)
{
  return g_atomic_rc_box_acquire (tl_unconst (workload));
}

void
tl_workload_unref (TlWorkload *workload)
{
  g_atomic_rc_box_release_full (workload, clear_workload);
}

const TlSize *
tl_workload_get_size (const TlWorkload *workload, guint run, guint supply)
{
  TlSize **slot = &workload->cache[run * workload->n_supplies + supply].size;
  const TlSize *known = supply == workload->jobs[run].home->index ? &workload->jobs[run].size
                                                                  : g_atomic_pointer_get (slot);

  if (known != NULL)
    return known;

  const TlSize size = size_job (workload, run, supply);

  return publish ((void **)slot, &size, sizeof size);
}

const TlSurvival *
tl_workload_survive (const TlWorkload *workload, guint run, guint supply, TlCapacity capacity)
{
  return &get_exposure (workload, run, supply, capacity == TL_CAPACITY_SPOT)->expected;
}

TlCopyTime
tl_workload_run_copy (const TlWorkload *workload, guint run, int copy, guint supply,
                      TlCapacity capacity, double hours_left)
{
  const TlExposure *exposure = get_exposure (workload, run, supply, capacity == TL_CAPACITY_SPOT);
  const TlExposure *fall_back = capacity == TL_CAPACITY_SPOT && isfinite (hours_left)
                                        && isfinite (exposure->hazards.spot_life)
                                    ? get_exposure (workload, run, supply, false)
                                    : NULL;

  if (workload->expected == NULL && fall_back == NULL)
    return (TlCopyTime){ tl_time_spent_expect (&exposure->expected) };

  const TlRandom random =
      tl_random_branch (workload->random, (guint64)run * TL_MAX_COPIES + (guint64)copy);

  return workload->expected != NULL ? tl_copy_time_draw (exposure, fall_back, hours_left, random)
                                    : tl_copy_time_expect (exposure, fall_back, hours_left,
                                                           workload->jobs[run].copies, random);
}

double
tl_workload_get_safe_hours (const TlWorkload *workload, guint run, guint supply)
{
  return tl_exposure_get_safe_hours (get_exposure (workload, run, supply, false));
}

void
tl_workload_get_work (const TlWorkload *workload, double *hours, double *gpu_hours)
{
  *hours = *gpu_hours = 0;
  for (guint i = 0; i < workload->n_jobs; i++)
    {
      const TlJob *job = &workload->jobs[i];
      const double run_hours =
          tl_run_has (job->run, TL_RUN_IS_LOAD)
              ? job->run->busy_share
                    * MAX (workload->horizon_hours - job->run->start_day * TL_HOURS_PER_DAY, 0)
              : job->copies * job->size.work_hours;

      if (job->serves)
        continue;
      *hours += run_hours;
      *gpu_hours += run_hours * job->run->gpus;
    }
}
