/* Time is cut into stretches in which no run starts or ends, and the day into bands in which the
 * same steady loads are on. Each pair is filled once and weighed by its length. */
#include "base/tl-statistics.h"
#include "model/place/tl-place-private.h"
#include "model/place/tl-pool.h"

#define MOST_MOVES_EACH 32

#define MOST_LANES (TL_MAX_SUPPLIES * TL_N_CAPACITIES)

/* One way of paying for one supply. The first lanes are the pools. */
typedef struct
{
  const TlSupply *supply;
  TlCapacity capacity;
  double size, taken; /* now: of a pool, and by runs that have an end */
  int open_cover;
} Lane;

/* At @hours, @change is added to a lane's count. With none it only ends a stretch. */
typedef struct
{
  double hours, change;
  double *count;
} Event;

/* What one load has in one lane. */
typedef struct
{
  double whole; /* the nodes that would hold all of it */

  double nodes; /* in this stretch, averaged over the day */
  int open_use; /* the use that the last stretch added to, or -1 */
} Share;

typedef struct
{
  TlPlacement *placement;
  const TlWorkload *workload;
  GArray *loads; /* their runs */
  GArray *bands; /* rising busy shares, ending on 1 */
  Share *shares; /* by load, then by lane */
  double from, to;
  guint n_pools, n_lanes;
  Lane *lanes;
} Sweep;

static guint
find_lane (Sweep *sweep, guint supply, TlCapacity capacity)
{
  guint i = 0;

  while (i < sweep->n_lanes
         && (sweep->lanes[i].capacity != capacity || sweep->lanes[i].supply->index != supply))
    i++;
  if (i == sweep->n_lanes)
    sweep->lanes[sweep->n_lanes++] =
        (Lane){ &sweep->workload->supplies[supply], capacity, .open_cover = -1 };
  return i;
}

static guint
find_overflow (Sweep *sweep, const TlRun *run)
{
  const TlDecision *decision = &sweep->placement->decision;

  return find_lane (sweep, decision->rent_from, tl_overflow_capacity (decision->overflow, run));
}

static void
add_event (GArray *events, double hours, double change, double *count)
{
  const Event event = { hours, change, count };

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

        if (!tl_run_has (run, TL_RUN_IS_LOAD) || run->busy_share == 0
            || run->stays_on_prem != on_prem)
          continue;
        g_array_append_val (sweep->loads, i);
        find_overflow (sweep, run);
        g_array_append_val (sweep->bands, run->busy_share);
        add_event (events, run->start_day * TL_HOURS_PER_DAY, 0, NULL);
      }
  g_array_append_val (sweep->bands, whole_day);
  g_array_sort (sweep->bands, tl_compare_doubles);
}

/* Whether work that must stay on-prem has only its nodes' delivery to wait for. */
static bool
awaits_delivery (const Sweep *sweep, double gpus)
{
  TL_FOR_EACH (const TlTerm, term, sweep->placement->terms)
    {
      const TlHardware *hardware = &sweep->workload->supplies[term->supply].hardware;

      if (term->offer == NULL && term->from < (sweep->from + sweep->to) / 2)
        return false;
      gpus -= term->offer == NULL ? term->nodes * hardware->relative_speed * hardware->gpus_per_node
                                  : 0;
    }
  return gpus < 1e-9;
}

static void
fill_load (Sweep *sweep, guint load, double *taken, double weight)
{
  const guint index = g_array_index (sweep->loads, guint, load);
  const TlRun *run = sweep->workload->jobs[index].run;
  double gpus = run->gpus;

  for (guint i = 0; i <= sweep->n_pools && gpus > 0; i++)
    {
      if (i < sweep->n_pools && sweep->lanes[i].size <= taken[i])
        continue;

      const guint lane = i < sweep->n_pools ? i : find_overflow (sweep, run);
      const TlHardware *hardware = &sweep->lanes[lane].supply->hardware;
      Share *share = &sweep->shares[load * sweep->n_lanes + lane];
      const double wanted =
          gpus == run->gpus ? share->whole : tl_hardware_count_nodes (hardware, gpus);
      const double nodes =
          i < sweep->n_pools ? CLAMP (sweep->lanes[i].size - taken[i], 0, wanted) : wanted;

      if (run->stays_on_prem && sweep->lanes[lane].capacity != TL_CAPACITY_OWNED)
        break;
      gpus =
          nodes == wanted ? 0 : gpus - nodes * (hardware->relative_speed * hardware->gpus_per_node);
      taken[lane] += nodes;
      share->nodes += weight * nodes;
    }
  if (gpus > 0 && !awaits_delivery (sweep, run->gpus))
    block (sweep, TL_OBSTACLE_CANNOT_HOLD, index);
}

/* Fills the band of the day in which loads at least @share busy are on. Adds to @covered, by pool,
 * the on-demand nodes that idle reserved ones pay for. */
static void
fill_band (Sweep *sweep, double share, double weight, double *covered)
{
  const double now = (sweep->from + sweep->to) / 2;
  double taken[MOST_LANES], *peaks = sweep->placement->peak_nodes;

  for (guint i = 0; i < sweep->n_lanes; i++)
    taken[i] = sweep->lanes[i].taken;
  for (guint i = 0; i < sweep->loads->len && now < sweep->workload->horizon_hours; i++)
    {
      const TlRun *run = sweep->workload->jobs[g_array_index (sweep->loads, guint, i)].run;

      if (run->busy_share >= share && now >= run->start_day * TL_HOURS_PER_DAY)
        fill_load (sweep, i, taken, weight);
    }
  for (guint i = 0; i < sweep->n_lanes; i++)
    {
      const Lane *lane = &sweep->lanes[i];

      peaks[lane->capacity] = MAX (peaks[lane->capacity], taken[i]);
      for (guint pool = 0;
           lane->taken > 0 && lane->capacity == TL_CAPACITY_ON_DEMAND && pool < sweep->n_pools;
           pool++)
        if (sweep->lanes[pool].supply == lane->supply)
          covered[pool] += weight * CLAMP (sweep->lanes[pool].size - taken[pool], 0, lane->taken);
    }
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
record_share (Sweep *sweep, guint run, const Lane *lane, Share *share)
{
  if (share->nodes == 0)
    {
      share->open_use = -1;
      return;
    }

  TlUse use = { run, lane->supply->index, lane->capacity, sweep->from, sweep->to, share->nodes };

  if (use.capacity == TL_CAPACITY_SPOT)
    {
      const TlSurvival *hour = tl_use_get_survival (&use, sweep->workload);

      if (!tl_survival_ends (hour))
        block (sweep, TL_OBSTACLE_NEVER_FINISHES, run);
      sweep->placement->interruptions += use.nodes * (use.to - use.from) * hour->interruptions;
      use.nodes *= hour->billed;
      use.lost_share = 1 - 1 / hour->billed;
    }
  record (sweep->placement->uses, &share->open_use, use);
  share->nodes = 0;
}

static void
fill_stretch (Sweep *sweep)
{
  double covered[TL_MAX_SUPPLIES], below = 0;

  memset (covered, 0, sweep->n_pools * sizeof *covered);
  TL_FOR_EACH (const double, share, sweep->bands)
    {
      if (*share > below)
        fill_band (sweep, *share, *share - below, covered);
      below = *share;
    }
  for (guint i = 0; i < sweep->loads->len; i++)
    for (guint lane = 0; lane < sweep->n_lanes; lane++)
      record_share (sweep, g_array_index (sweep->loads, guint, i), &sweep->lanes[lane],
                    &sweep->shares[i * sweep->n_lanes + lane]);
  for (guint i = 0; i < sweep->n_pools; i++)
    record (sweep->placement->covered, &sweep->lanes[i].open_cover,
            (TlUse){ 0, sweep->lanes[i].supply->index, TL_CAPACITY_ON_DEMAND, sweep->from,
                     sweep->to, covered[i] });
}

static void
list_events (Sweep *sweep, GArray *events)
{
  TlPlacement *placement = sweep->placement;

  add_event (events, sweep->workload->horizon_hours, 0, NULL);
  for (guint i = 0; i < placement->terms->len; i++)
    {
      const TlTerm *term = &g_array_index (placement->terms, TlTerm, i);
      Lane *pool = &sweep->lanes[find_lane (
          sweep, term->supply, term->offer != NULL ? TL_CAPACITY_RESERVED : TL_CAPACITY_OWNED)];

      /* A renewal changes nothing. */
      if (i == 0 || term[-1].holding != term->holding)
        add_event (events, term->from, term->nodes, &pool->size);
      if (isfinite (term->to)
          && (i + 1 == placement->terms->len || term[1].holding != term->holding))
        add_event (events, term->to, -term->nodes, &pool->size);
    }
  TL_FOR_EACH (const TlUse, use, placement->uses)
    {
      const double nodes = tl_workload_get_size (sweep->workload, use->run, use->supply)->nodes;
      Lane *lane = &sweep->lanes[find_lane (sweep, use->supply, use->capacity)];

      add_event (events, use->from, nodes, &lane->taken);
      add_event (events, use->to, -nodes, &lane->taken);
      placement->peak_nodes[use->capacity] = MAX (placement->peak_nodes[use->capacity], nodes);
    }
}

void
tl_place_steady (TlPlacement *placement, const TlWorkload *workload)
{
  g_autoptr (GArray) events =
      g_array_sized_new (FALSE, FALSE, sizeof (Event), 2 * placement->uses->len + 8);
  g_autoptr (GArray) loads = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) bands = g_array_new (FALSE, FALSE, sizeof (double));
  guint pools[TL_MAX_SUPPLIES];
  Lane lanes[MOST_LANES];
  Sweep sweep = { placement,
                  workload,
                  loads,
                  bands,
                  .n_pools = tl_place_list_pools (placement, workload, pools),
                  .lanes = lanes };

  for (guint i = 0; i < sweep.n_pools; i++)
    find_lane (&sweep, pools[i], tl_supply_get_held_capacity (&workload->supplies[pools[i]]));
  list_loads (&sweep, events);
  list_events (&sweep, events);
  sort_events (events);

  g_autofree Share *shares = sweep.shares = g_new (Share, (size_t)loads->len * sweep.n_lanes);

  for (guint i = 0; i < loads->len * sweep.n_lanes; i++)
    shares[i] =
        (Share){ tl_hardware_count_nodes (
                     &lanes[i % sweep.n_lanes].supply->hardware,
                     workload->jobs[g_array_index (loads, guint, i / sweep.n_lanes)].run->gpus),
                 .open_use = -1 };
  TL_FOR_EACH (const Event, event, events)
    {
      sweep.to = event->hours;
      if (sweep.to - sweep.from > TL_INSTANT_HOURS)
        {
          fill_stretch (&sweep);
          sweep.from = sweep.to;
        }
      if (event->count != NULL)
        *event->count += event->change;
    }
}
