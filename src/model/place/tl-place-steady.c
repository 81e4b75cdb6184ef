/* Time is cut into stretches in which no run starts or ends, and the day into bands in which the
 * same steady loads are on. Each pair is filled once and weighed by its length. */
#include "base/tl-statistics.h"
#include "model/place/tl-place.h"
#include "model/place/tl-pool.h"

#define MOST_MOVES_EACH 32

/* At @hours, the runs on @capacity take @nodes more. With no nodes it only ends a stretch. */
typedef struct
{
  double hours, nodes;
  TlCapacity capacity;
} Event;

typedef struct
{
  guint run;
  double nodes[TL_N_CAPACITIES]; /* in this stretch, averaged over the day */
  int open_use[TL_N_CAPACITIES]; /* the use that the last stretch added to, or -1 */
} Load;

typedef struct
{
  TlPlacement *placement;
  const TlWorkload *workload;
  GArray *loads;
  GArray *bands; /* rising busy shares, ending on 1 */
  double taken[TL_N_CAPACITIES];
  double from, to, reserved_until;
  double owned_node_gpus; /* in the cloud's GPUs */
  int open_cover;
} Sweep;

static void
add_event (GArray *events, double hours, double nodes, TlCapacity capacity)
{
  const Event event = { hours, nodes, capacity };

  g_array_append_val (events, event);
}

/* Runs are placed nearly in order of time, which an insertion sort makes the most of. It gives way
 * to qsort() where they are not. */
static void
sort_events (GArray *events)
{
  Event *all = (Event *)events->data;
  size_t moves = 0;

  for (guint i = 1; i < events->len; i++)
    {
      const Event event = all[i];
      guint at = i;

      for (; at > 0 && all[at - 1].hours > event.hours; at--)
        all[at] = all[at - 1];
      all[at] = event;
      moves += i - at;
      if (moves > MOST_MOVES_EACH * (size_t)events->len)
        {
          qsort (all, events->len, sizeof *all, tl_compare_doubles); /* by their first member */
          return;
        }
    }
}

static void
block (Sweep *sweep, TlObstacle obstacle, guint run)
{
  if (sweep->placement->obstacle != TL_OBSTACLE_NONE)
    return;
  sweep->placement->obstacle = obstacle;
  sweep->placement->obstacle_run = run;
}

/* Work that must stay on-prem has the first pick of owned nodes; otherwise the list's order holds.
 */
static void
list_loads (Sweep *sweep, GArray *events)
{
  const double whole_day = 1;

  for (int on_prem = 1; on_prem >= 0; on_prem--)
    for (guint i = 0; i < sweep->workload->n_jobs; i++)
      {
        const TlRun *run = sweep->workload->jobs[i].run;
        const Load load = { .run = i, .open_use = { -1, -1, -1, -1, -1 } };

        if (!tl_run_has (run, TL_RUN_IS_LOAD) || run->busy_share == 0
            || run->stays_on_prem != on_prem)
          continue;
        g_array_append_val (sweep->loads, load);
        g_array_append_val (sweep->bands, run->busy_share);
        add_event (events, run->start_day * TL_HOURS_PER_DAY, 0, TL_CAPACITY_OWNED);
      }
  g_array_append_val (sweep->bands, whole_day);
  g_array_sort (sweep->bands, tl_compare_doubles);
}

/* Fills the band of the day in which loads at least @share busy are on. Returns the on-demand nodes
 * that idle reserved ones cover. */
static double
fill_band (Sweep *sweep, double share, double weight)
{
  TlPlacement *placement = sweep->placement;
  const double now = (sweep->from + sweep->to) / 2;
  const bool delivered = now > placement->delivery_hours;
  const double owned = delivered ? placement->mix.owned_nodes : 0;
  const double reserved = now < sweep->reserved_until ? placement->mix.reserved_nodes : 0;
  double taken[TL_N_CAPACITIES];

  memcpy (taken, sweep->taken, sizeof taken);
  for (guint i = 0; i < sweep->loads->len && now < sweep->workload->horizon_hours; i++)
    {
      Load *load = &g_array_index (sweep->loads, Load, i);
      const TlJob *job = &sweep->workload->jobs[load->run];
      double nodes[TL_N_CAPACITIES] = { 0 };

      if (job->run->busy_share < share || now < job->run->start_day * TL_HOURS_PER_DAY)
        continue;
      nodes[TL_CAPACITY_OWNED] =
          CLAMP (owned - taken[TL_CAPACITY_OWNED], 0, job->size[TL_SITE_OWNED].nodes);

      const double rented =
          nodes[TL_CAPACITY_OWNED] == job->size[TL_SITE_OWNED].nodes
              ? 0
              : tl_nodes_for (job->run->gpus - nodes[TL_CAPACITY_OWNED] * sweep->owned_node_gpus,
                              sweep->workload->plan->cloud.gpus_per_node);

      if (!job->run->stays_on_prem)
        {
          nodes[TL_CAPACITY_RESERVED] = CLAMP (reserved - taken[TL_CAPACITY_RESERVED], 0, rented);
          nodes[tl_overflow_capacity (placement->mix.overflow, job->run)] =
              rented - nodes[TL_CAPACITY_RESERVED];
        }
      else if (rented > 0
               && (delivered || placement->mix.owned_nodes < job->size[TL_SITE_OWNED].nodes))
        block (sweep, TL_OBSTACLE_CANNOT_HOLD, load->run);
      for (TlCapacity capacity = 0; capacity < TL_N_CAPACITIES; capacity++)
        {
          taken[capacity] += nodes[capacity];
          load->nodes[capacity] += weight * nodes[capacity];
        }
    }
  for (TlCapacity capacity = 0; capacity < TL_N_CAPACITIES; capacity++)
    placement->peak_nodes[capacity] = MAX (placement->peak_nodes[capacity], taken[capacity]);
  return CLAMP (reserved - taken[TL_CAPACITY_RESERVED], 0, sweep->taken[TL_CAPACITY_ON_DEMAND]);
}

/* Lengthens the use at *@open if @use carries it on, and else starts another. */
static void
record (GArray *uses, int *open, TlUse use)
{
  if (use.nodes <= 0)
    *open = -1;
  else if (*open >= 0 && g_array_index (uses, TlUse, *open).nodes == use.nodes)
    g_array_index (uses, TlUse, *open).to = use.to;
  else
    {
      *open = (int)uses->len;
      g_array_append_val (uses, use);
    }
}

static void
record_load (Sweep *sweep, Load *load, TlCapacity capacity)
{
  if (load->nodes[capacity] == 0)
    {
      load->open_use[capacity] = -1;
      return;
    }

  TlUse use = { load->run, capacity, sweep->from, sweep->to, load->nodes[capacity], 0 };

  if (capacity == TL_CAPACITY_SPOT)
    {
      const TlSurvival *hour = tl_workload_survive (sweep->workload, load->run, capacity);

      if (!tl_survival_ends (hour))
        block (sweep, TL_OBSTACLE_NEVER_FINISHES, load->run);
      sweep->placement->interruptions += use.nodes * (use.to - use.from) * hour->interruptions;
      use.nodes *= hour->billed;
      use.lost_share = 1 - 1 / hour->billed;
    }
  record (sweep->placement->uses, &load->open_use[capacity], use);
  load->nodes[capacity] = 0;
}

static void
fill_stretch (Sweep *sweep)
{
  double covered = 0, below = 0;

  for (guint i = 0; i < sweep->bands->len; i++)
    {
      const double share = g_array_index (sweep->bands, double, i);

      if (share > below)
        covered += (share - below) * fill_band (sweep, share, share - below);
      below = share;
    }
  for (guint i = 0; i < sweep->loads->len; i++)
    for (TlCapacity capacity = 0; capacity < TL_N_CAPACITIES; capacity++)
      record_load (sweep, &g_array_index (sweep->loads, Load, i), capacity);
  record (sweep->placement->covered, &sweep->open_cover,
          (TlUse){ 0, TL_CAPACITY_ON_DEMAND, sweep->from, sweep->to, covered, 0 });
}

void
tl_place_steady (TlPlacement *placement, const TlWorkload *workload)
{
  const TlPlan *plan = workload->plan;
  g_autoptr (GArray) events =
      g_array_sized_new (FALSE, FALSE, sizeof (Event), 2 * placement->uses->len + 8);
  g_autoptr (GArray) loads = g_array_new (FALSE, FALSE, sizeof (Load));
  g_autoptr (GArray) bands = g_array_new (FALSE, FALSE, sizeof (double));
  Sweep sweep = {
    .placement = placement,
    .workload = workload,
    .loads = loads,
    .bands = bands,
    .open_cover = -1,
    .reserved_until = tl_placement_get_reserved_until (placement),
    .owned_node_gpus = tl_plan_get_relative_speed (plan) * tl_plan_get_owned_gpus_per_node (plan),
  };

  list_loads (&sweep, events);
  add_event (events, placement->delivery_hours, 0, TL_CAPACITY_OWNED);
  add_event (events, sweep.reserved_until, 0, TL_CAPACITY_OWNED);
  add_event (events, workload->horizon_hours, 0, TL_CAPACITY_OWNED);
  for (guint i = 0; i < placement->uses->len; i++)
    {
      const TlUse *use = &g_array_index (placement->uses, TlUse, i);
      const double nodes =
          workload->jobs[use->run].size[tl_capacity_get_site (use->capacity)].nodes;

      add_event (events, use->from, nodes, use->capacity);
      add_event (events, use->to, -nodes, use->capacity);
      placement->peak_nodes[use->capacity] = MAX (placement->peak_nodes[use->capacity], nodes);
    }
  sort_events (events);

  for (guint i = 0; i < events->len; i++)
    {
      const Event *event = &g_array_index (events, Event, i);

      sweep.to = event->hours;
      if (sweep.to - sweep.from > TL_INSTANT_HOURS)
        {
          fill_stretch (&sweep);
          sweep.from = sweep.to;
        }
      sweep.taken[event->capacity] += event->nodes;
    }
}
