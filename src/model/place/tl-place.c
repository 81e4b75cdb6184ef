#include "model/place/tl-place.h"

#include "model/place/tl-pool.h"

/* How far one run has got. It has at most one copy waiting in the queue. */
typedef struct
{
  int placed;
  double first_ready, ready, last_end;
  double not_before[TL_N_POOLS]; /* pools only fill, so a start that failed once stays failed */
  int first_follower, next_follower;
  double tail; /* what those that follow need on demand; NAN until it is asked for */
} Progress;

typedef struct
{
  const TlWorkload *workload;
  TlPlacement *placement;
  TlPool pools[TL_N_POOLS];
  Progress *runs;
  guint *queue; /* a binary heap of runs, the readiest first */
  guint queued;
} Placer;

static bool
goes_before (const Placer *placer, guint a, guint b)
{
  const double gap = placer->runs[a].ready - placer->runs[b].ready;

  return fabs (gap) > TL_INSTANT_HOURS ? gap < 0 : a < b;
}

static void
enqueue (Placer *placer, guint run, double ready)
{
  guint at = placer->queued++;

  placer->runs[run].ready = ready;
  for (; at > 0 && goes_before (placer, run, placer->queue[(at - 1) / 2]); at = (at - 1) / 2)
    placer->queue[at] = placer->queue[(at - 1) / 2];
  placer->queue[at] = run;
}

static guint
dequeue (Placer *placer)
{
  const guint first = placer->queue[0], last = placer->queue[--placer->queued];
  guint at = 0;

  for (guint child = 1; child < placer->queued; at = child, child = 2 * at + 1)
    {
      if (child + 1 < placer->queued
          && goes_before (placer, placer->queue[child + 1], placer->queue[child]))
        child++;
      if (!goes_before (placer, placer->queue[child], last))
        break;
      placer->queue[at] = placer->queue[child];
    }
  placer->queue[at] = last;
  return first;
}

static void begin_run (Placer *placer, guint run, double not_before);

static void
end_run (Placer *placer, guint run)
{
  for (int next = placer->runs[run].first_follower; next >= 0;
       next = placer->runs[next].next_follower)
    begin_run (placer, (guint)next, placer->runs[run].last_end);
}

static void
begin_run (Placer *placer, guint run, double not_before)
{
  const TlJob *job = &placer->workload->jobs[run];
  Progress *progress = &placer->runs[run];

  progress->first_ready = progress->last_end =
      MAX (job->run->start_day * TL_HOURS_PER_DAY, not_before);
  if (job->copies > 0)
    enqueue (placer, run, progress->first_ready);
  else
    end_run (placer, run);
}

static bool
try_pool (Placer *placer, guint run, TlCapacity capacity, double max_wait, double *start)
{
  Progress *progress = &placer->runs[run];
  const double nodes = placer->workload->jobs[run].size[tl_capacity_get_site (capacity)].nodes;
  TlPool *pool = &placer->pools[capacity];

  if (!tl_pool_has_room (pool, 0, nodes))
    return false;

  const double hours =
      tl_workload_run_copy (placer->workload, run, progress->placed, capacity, INFINITY)
          .first.elapsed;

  progress->not_before[capacity] = MAX (progress->not_before[capacity], progress->ready);
  if (!tl_pool_find (pool, nodes, MIN (hours, 2 * TL_NEVER_HOURS), progress->ready + max_wait,
                     &progress->not_before[capacity]))
    return false;
  *start = progress->not_before[capacity];
  tl_pool_take (pool, nodes, *start, *start + MIN (hours, 2 * TL_NEVER_HOURS));
  return true;
}

/* What to allow, on demand, from the start of a run's copy @first to the end of its last. */
static double
get_safe_span (const Placer *placer, guint run, int first)
{
  const TlJob *job = &placer->workload->jobs[run];
  const TlDate start = placer->workload->plan->start;

  if (first >= job->copies)
    return 0;
  if (!tl_run_repeats_by_calendar (job->run))
    return (job->copies - first) * tl_workload_get_safe_hours (placer->workload, run);
  return tl_run_get_ready_hours (job->run, start, 0, job->copies - 1)
         - tl_run_get_ready_hours (job->run, start, 0, first)
         + tl_workload_get_safe_hours (placer->workload, run);
}

static double
get_tail (const Placer *placer, guint run)
{
  Progress *progress = &placer->runs[run];

  if (!isnan (progress->tail))
    return progress->tail;
  progress->tail = 0;
  for (int next = progress->first_follower; next >= 0; next = placer->runs[next].next_follower)
    progress->tail = fmax (progress->tail,
                           get_safe_span (placer, (guint)next, 0) + get_tail (placer, (guint)next));
  return progress->tail;
}

/* How long the next copy may take, if all that must come after it is to meet the deadline. */
static double
get_hours_left (const Placer *placer, guint run)
{
  const Progress *progress = &placer->runs[run];

  if (!placer->placement->mix.falls_back)
    return INFINITY;
  return tl_plan_get_deadline_hours (placer->workload->plan) - progress->ready
         - get_tail (placer, run)
         - (tl_run_repeats_by_calendar (placer->workload->jobs[run].run)
                ? 0
                : get_safe_span (placer, run, progress->placed + 1));
}

/* Starts where @use ends, and moves that on. */
static void
add_time (Placer *placer, TlUse *use, TlTimeSpent spent)
{
  if (spent.elapsed == 0)
    return;
  use->from = use->to;
  use->to += spent.elapsed;
  use->nodes = placer->workload->jobs[use->run].size[tl_capacity_get_site (use->capacity)].nodes
               * (spent.billed / spent.elapsed);
  use->lost_share = 1 - spent.useful / spent.billed;
  g_array_append_val (placer->placement->uses, *use);
  placer->placement->interruptions += spent.interruptions;
}

static TlObstacle
place_copy (Placer *placer, guint run)
{
  const TlJob *job = &placer->workload->jobs[run];
  TlPlacement *placement = placer->placement;
  Progress *progress = &placer->runs[run];
  TlUse use = { .run = run, .from = progress->ready };

  if (try_pool (placer, run, TL_CAPACITY_OWNED,
                job->run->stays_on_prem ? INFINITY : placement->mix.max_wait_hours, &use.from))
    use.capacity = TL_CAPACITY_OWNED;
  else if (job->run->stays_on_prem)
    return TL_OBSTACLE_CANNOT_HOLD;
  else if (try_pool (placer, run, TL_CAPACITY_RESERVED, placement->mix.max_wait_hours, &use.from))
    use.capacity = TL_CAPACITY_RESERVED;
  else
    use.capacity = tl_overflow_capacity (placement->mix.overflow, job->run);

  const TlCopyTime time = tl_workload_run_copy (placer->workload, run, progress->placed,
                                                use.capacity, get_hours_left (placer, run));

  if (!(use.from + time.first.elapsed + time.rest.elapsed <= TL_NEVER_HOURS))
    return TL_OBSTACLE_NEVER_FINISHES;
  use.to = use.from;
  use.part = time.rest.elapsed > 0 ? TL_BEFORE_FALL_BACK : TL_WHOLE_COPY;
  add_time (placer, &use, time.first);
  use.part = TL_AFTER_FALL_BACK;
  use.capacity = TL_CAPACITY_ON_DEMAND;
  add_time (placer, &use, time.rest);
  placement->fell_back |= time.rest.elapsed > 0;
  placement->finish_hours = MAX (placement->finish_hours, use.to);

  progress->last_end = MAX (progress->last_end, use.to);
  if (++progress->placed == job->copies)
    end_run (placer, run);
  else if (tl_run_repeats_by_calendar (job->run))
    enqueue (placer, run,
             tl_run_get_ready_hours (job->run, placer->workload->plan->start, progress->first_ready,
                                     progress->placed));
  else
    enqueue (placer, run, use.to);
  return TL_OBSTACLE_NONE;
}

static void
place_runs (TlPlacement *placement, const TlWorkload *workload)
{
  g_autofree Progress *runs = g_new0 (Progress, workload->n_jobs);
  g_autofree guint *queue = g_new0 (guint, workload->n_jobs);
  Placer placer = { .workload = workload, .placement = placement, .runs = runs, .queue = queue };

  tl_pool_init (&placer.pools[TL_CAPACITY_OWNED], placement->mix.owned_nodes,
                placement->delivery_hours, INFINITY);
  tl_pool_init (&placer.pools[TL_CAPACITY_RESERVED], placement->mix.reserved_nodes, 0,
                tl_placement_get_reserved_until (placement));
  for (guint i = 0; i < workload->n_jobs; i++)
    runs[i] = (Progress){ .first_follower = -1, .tail = NAN };
  for (guint i = 0; i < workload->n_jobs; i++)
    if (workload->jobs[i].after >= 0)
      {
        runs[i].next_follower = runs[workload->jobs[i].after].first_follower;
        runs[workload->jobs[i].after].first_follower = (int)i;
      }
  for (guint i = 0; i < workload->n_jobs; i++)
    if (workload->jobs[i].after < 0)
      begin_run (&placer, i, 0);

  while (placer.queued > 0 && placement->obstacle == TL_OBSTACLE_NONE)
    {
      placement->obstacle_run = dequeue (&placer);
      placement->obstacle = place_copy (&placer, placement->obstacle_run);
    }
  for (TlCapacity capacity = 0; capacity < TL_N_POOLS; capacity++)
    {
      placement->moves_at[capacity] = placer.pools[capacity].enough;
      tl_pool_clear (&placer.pools[capacity]);
    }
}

/* The first term, then each longest one that is no longer than it and ends within the horizon. */
static void
list_possible_terms (TlPlacement *placement, const TlPlan *plan)
{
  const TlReservation *first = placement->mix.reserved_nodes > 0
                                   ? tl_plan_find_term (plan, placement->mix.reserved_months)
                                   : NULL;
  int month = 0;

  for (const TlReservation *offer = first; offer != NULL;)
    {
      const TlTerm term = { tl_placement_get_reserved_until (placement),
                            tl_date_months_to_hours (plan->start, month + offer->months), offer };

      g_array_append_val (placement->terms, term);
      month += offer->months;
      offer = NULL;
      for (int months = MIN (first->months, plan->horizon_months - month);
           months > 0 && offer == NULL; months--)
        offer = tl_plan_find_term (plan, months);
    }
}

static void
drop_needless_renewals (TlPlacement *placement, const TlWorkload *workload)
{
  double work_ends = placement->finish_hours;

  for (guint i = 0; i < workload->n_jobs; i++)
    {
      const TlRun *run = workload->jobs[i].run;

      if (tl_run_has (run, TL_RUN_IS_LOAD) && run->busy_share > 0
          && run->start_day * TL_HOURS_PER_DAY < workload->horizon_hours)
        work_ends = INFINITY;
    }
  while (placement->terms->len > 1
         && g_array_index (placement->terms, TlTerm, placement->terms->len - 1).from
                >= work_ends - TL_INSTANT_HOURS)
    g_array_set_size (placement->terms, placement->terms->len - 1);
}

static void
begin_placement (TlPlacement *placement, const TlWorkload *workload, TlMix mix,
                 double delivery_months)
{
  *placement = (TlPlacement){
    .mix = mix,
    .uses = g_array_new (FALSE, FALSE, sizeof (TlUse)),
    .covered = g_array_new (FALSE, FALSE, sizeof (TlUse)),
    .terms = g_array_new (FALSE, FALSE, sizeof (TlTerm)),
    .delivery_hours = tl_date_months_to_hours (workload->plan->start, delivery_months),
    .end_hours = workload->horizon_hours,
  };
  list_possible_terms (placement, workload->plan);
}

static void
place (TlPlacement *placement, const TlWorkload *workload, TlMix mix, double delivery_months,
       bool find_peaks)
{
  begin_placement (placement, workload, mix, delivery_months);
  place_runs (placement, workload);
  drop_needless_renewals (placement, workload);
  placement->end_hours = MAX (workload->horizon_hours, placement->finish_hours);
  if ((find_peaks || placement->obstacle == TL_OBSTACLE_NONE)
      && (find_peaks || mix.owned_nodes > 0 || mix.reserved_nodes > 0 || workload->has_steady_use))
    tl_place_steady (placement, workload);
}

static double
find_peak (const TlWorkload *workload, double owned_nodes, TlCapacity capacity)
{
  g_auto (TlPlacement) placement = { 0 };

  place (&placement, workload, (TlMix){ .owned_nodes = owned_nodes }, 0, true);
  return placement.peak_nodes[capacity];
}

void
tl_place (TlPlacement *placement, const TlWorkload *workload, TlMix mix)
{
  place (placement, workload, mix, workload->plan->owned.delivery_months, false);
}

void
tl_place_nothing (TlPlacement *placement, const TlWorkload *workload, TlMix mix)
{
  begin_placement (placement, workload, mix, workload->plan->owned.delivery_months);
  for (guint i = 0; i < workload->n_jobs; i++)
    {
      const TlJob *job = &workload->jobs[i];

      if (job->copies > 0 && tl_run_repeats_by_calendar (job->run))
        placement->finish_hours =
            fmax (placement->finish_hours,
                  tl_run_get_ready_hours (job->run, workload->plan->start,
                                          job->run->start_day * TL_HOURS_PER_DAY, job->copies - 1));
    }
  drop_needless_renewals (placement, workload);
}

void
tl_placement_clear (TlPlacement *placement)
{
  g_clear_pointer (&placement->uses, g_array_unref);
  g_clear_pointer (&placement->covered, g_array_unref);
  g_clear_pointer (&placement->terms, g_array_unref);
}

double
tl_place_peak_owned (const TlWorkload *workload)
{
  return find_peak (workload, INFINITY, TL_CAPACITY_OWNED);
}

double
tl_place_peak_rented (const TlWorkload *workload, double owned_nodes)
{
  return find_peak (workload, owned_nodes, TL_CAPACITY_ON_DEMAND);
}

TlCapacity
tl_overflow_capacity (TlOverflow overflow, const TlRun *run)
{
  if (overflow == TL_OVERFLOW_SPOT && run->interruptible)
    return TL_CAPACITY_SPOT;
  return overflow == TL_OVERFLOW_BLOCK && !tl_run_has (run, TL_RUN_IS_LOAD) ? TL_CAPACITY_BLOCK
                                                                            : TL_CAPACITY_ON_DEMAND;
}

double
tl_placement_get_reserved_until (const TlPlacement *placement)
{
  return placement->terms->len > 0
             ? g_array_index (placement->terms, TlTerm, placement->terms->len - 1).to
             : 0;
}
