#include "model/place/tl-workload.h"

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
      const double hours = tl_workload_survive (workload, index, TL_CAPACITY_ON_DEMAND)->elapsed;

      job->last_end =
          tl_run_repeats_by_calendar (job->run)
              ? tl_run_get_ready_hours (job->run, workload->plan->start, first, job->copies - 1)
                    + hours
              : first + job->copies * hours;
    }
  return job->last_end;
}

static void
turn_serving_into_load (TlWorkload *workload, TlJob *job)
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
  for (TlSite site = 0; site < TL_N_SITES; site++)
    job->size[site] = tl_size_run (workload->plan, load, site);
}

static TlWorkload *
make_workload (const TlPlan *plan, const double *slowdowns, const TlWorkload *expected,
               bool resizes)
{
  TlWorkload *workload = g_new0 (TlWorkload, 1);

  workload->plan = tl_plan_ref (plan);
  workload->n_jobs = plan->runs->len;
  workload->jobs = g_new0 (TlJob, workload->n_jobs);
  workload->horizon_hours = tl_plan_get_horizon_hours (plan);
  workload->expected = expected;
  for (guint i = 0; i < workload->n_jobs; i++)
    {
      TlJob *job = &workload->jobs[i];

      job->run = tl_plan_run (plan, i);
      job->after = expected != NULL && !expected->jobs[i].serves ? expected->jobs[i].after
                   : tl_run_has (job->run, TL_RUN_IS_LOAD)
                       ? -1
                       : tl_list_find_name (plan->runs, job->run->after);
      job->last_end = NAN;
      pthread_mutex_init (&job->paving, NULL);
      for (TlSite site = 0; site < TL_N_SITES; site++)
        {
          job->size[site] = resizes || expected == NULL ? tl_size_run (plan, job->run, site)
                                                        : expected->jobs[i].size[site];
          job->size[site].work_hours *= slowdowns != NULL ? slowdowns[i] : 1;
        }
    }
  for (guint i = 0; i < workload->n_jobs; i++)
    count_copies (workload, i);
  for (guint i = 0; i < workload->n_jobs; i++)
    {
      if (tl_run_has (workload->jobs[i].run, TL_RUN_SERVES))
        turn_serving_into_load (workload, &workload->jobs[i]);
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

static const TlExposure *
get_exposure (const TlWorkload *workload, guint run, TlCapacity capacity)
{
  TlJob *job = &workload->jobs[run];

  /* Reserved nodes and blocks are on-demand nodes paid for in another way. */
  if (capacity == TL_CAPACITY_RESERVED || capacity == TL_CAPACITY_BLOCK)
    capacity = TL_CAPACITY_ON_DEMAND;

  TlExposure *exposure = &job->exposures[capacity];

  if (g_atomic_int_get (&job->has_road[capacity]))
    return exposure;

  const TlExposure *planned =
      workload->expected != NULL ? get_exposure (workload->expected, run, capacity) : NULL;
  TlExposure paved;
  const TlSize *size = &job->size[tl_capacity_get_site (capacity)];
  const bool steady = tl_run_has (job->run, TL_RUN_IS_LOAD);

  paved.hazards = tl_hazards_for (workload->plan, job->run, steady ? 1 : size->nodes,
                                  capacity == TL_CAPACITY_SPOT);
  if (planned != NULL)
    paved.hazards.interval = planned->expected.interval;
  if (steady)
    paved.expected = planned != NULL && tl_hazards_share_market (&paved.hazards, &planned->hazards)
                         ? planned->expected
                         : tl_survive_steadily (&paved.hazards);
  else
    paved.expected = planned != NULL
                         ? scale_survival (&planned->expected, &paved.hazards, size->work_hours,
                                           job->run->setup_hours)
                         : tl_survive (&paved.hazards, size->work_hours, job->run->setup_hours);

  /* Another thread may have got there first, with the same result. */
  pthread_mutex_lock (&job->paving);
  if (!g_atomic_int_get (&job->has_road[capacity]))
    *exposure = paved;
  g_atomic_int_set (&job->has_road[capacity], 1);
  pthread_mutex_unlock (&job->paving);
  return exposure;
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

void
tl_workload_free (TlWorkload *workload)
{
  tl_plan_unref (workload->plan);
  for (guint i = 0; i < workload->n_jobs; i++)
    {
      pthread_mutex_destroy (&workload->jobs[i].paving);
      g_free (workload->jobs[i].load);
    }
  g_free (workload->jobs);
  g_free (workload);
}

const TlSurvival *
tl_workload_survive (const TlWorkload *workload, guint run, TlCapacity capacity)
{
  return &get_exposure (workload, run, capacity)->expected;
}

TlCopyTime
tl_workload_run_copy (const TlWorkload *workload, guint run, int copy, TlCapacity capacity,
                      double hours_left)
{
  const TlExposure *exposure = get_exposure (workload, run, capacity);
  const TlExposure *fall_back = capacity == TL_CAPACITY_SPOT && isfinite (hours_left)
                                        && isfinite (exposure->hazards.spot_life)
                                    ? get_exposure (workload, run, TL_CAPACITY_ON_DEMAND)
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
tl_workload_get_safe_hours (const TlWorkload *workload, guint run)
{
  return tl_exposure_get_safe_hours (get_exposure (workload, run, TL_CAPACITY_ON_DEMAND));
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
              : job->copies * job->size[TL_SITE_CLOUD].work_hours;

      if (job->serves)
        continue;
      *hours += run_hours;
      *gpu_hours += run_hours * job->run->gpus;
    }
}
