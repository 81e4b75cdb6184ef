#include "analysis/tl-hybrid.h"
#include "analysis/tl-search.h"
#include "base/tl-threads.h"
#include "plan/tl-plan-follow.h"

#define MOST_STEPS 24

typedef struct
{
  const TlEstimate *estimate;
  int months;
  TlSurface *surface;
} Survey;

static TlMix
find_best (const TlEstimate *estimate)
{
  TlStrategy best = *tl_plan_strategy (estimate->plan, estimate->chosen);

  for (guint i = 0; i < estimate->outcomes->len; i++)
    {
      const TlStrategy *strategy = tl_plan_strategy (estimate->plan, i);

      if (strategy->owned_nodes.word == TL_NODES_BEST
          && strategy->reserved_nodes.word == TL_NODES_BEST && strategy->reserved_months == 0
          && strategy->overflow == best.overflow && strategy->falls_back == best.falls_back
          && strategy->max_wait_hours == best.max_wait_hours)
        return tl_estimate_outcome (estimate, i)->placement.mix;
    }
  best.owned_nodes.word = best.reserved_nodes.word = TL_NODES_BEST;
  best.reserved_months = 0;
  return tl_search_decide (&best, estimate->workload, estimate->cancellable);
}

/* The term with which one reserved node would cost least. */
static int
find_term (const TlEstimate *estimate, TlMix mix)
{
  const GPtrArray *terms = estimate->plan->cloud.reservations;
  double least = INFINITY;
  int months = 0;

  mix.reserved_nodes = 1;
  for (guint i = 0; i < terms->len; i++)
    {
      mix.reserved_months = ((const TlReservation *)terms->pdata[i])->months;

      g_autoptr (TlOutcome) outcome = tl_outcome_new (estimate->workload, mix);

      months = outcome->present_cost < least ? mix.reserved_months : months;
      least = fmin (least, outcome->present_cost);
    }
  return months;
}

static void *
make_hybrid (const void *data)
{
  const TlEstimate *estimate = data;
  TlHybrid hybrid = { .best = find_best (estimate) };
  g_autoptr (TlOutcome) outcome = tl_outcome_new (estimate->workload, hybrid.best);

  hybrid.best_cost = outcome->feasible ? outcome->present_cost : NAN;
  if (hybrid.best.reserved_nodes == 0)
    hybrid.best.reserved_months = find_term (estimate, hybrid.best);
  if (!isnan (estimate->plan->owned.node_price))
    hybrid.most[TL_CAPACITY_OWNED] =
        fmax (tl_place_peak_owned (estimate->workload), hybrid.best.owned_nodes);
  if (tl_plan_find_term (estimate->plan, 0) != NULL)
    hybrid.most[TL_CAPACITY_RESERVED] =
        fmax (tl_place_peak_rented (estimate->workload, 0), hybrid.best.reserved_nodes);
  for (TlCapacity pool = 0; pool < TL_N_POOLS; pool++)
    hybrid.most[pool] = fmin (hybrid.most[pool], TL_MAX_GPUS);
  return g_memdup2 (&hybrid, sizeof hybrid);
}

/* Even steps from zero to @most, of which the one nearest to @best gives way to it. */
static GArray *
list_counts (double most, double best)
{
  GArray *counts = g_array_new (FALSE, FALSE, sizeof (double));
  const double step = fmax (ceil (most / MOST_STEPS), 1);

  for (int i = 0; i <= ceil (most / step); i++)
    {
      const double count = i == fmax (round (best / step), best > 0) ? best : i * step;

      g_array_append_val (counts, count);
    }
  return counts;
}

static void
survey_cell (guint index, void *data)
{
  const Survey *survey = data;
  GArray *const *counts = survey->surface->counts;
  TlMix mix = tl_hybrid_for (survey->estimate)->best;

  mix.owned_nodes =
      g_array_index (counts[TL_CAPACITY_OWNED], double, index / counts[TL_CAPACITY_RESERVED]->len);
  mix.reserved_nodes = g_array_index (counts[TL_CAPACITY_RESERVED], double,
                                      index % counts[TL_CAPACITY_RESERVED]->len);
  mix.reserved_months = survey->months;

  g_autoptr (TlOutcome) outcome = tl_outcome_new (survey->estimate->workload, mix);

  survey->surface->costs[index] = outcome->feasible ? outcome->present_cost : NAN;
  survey->surface->on_time[index] = outcome->on_time;
}

static void *
make_surface (const void *data)
{
  Survey survey = *(const Survey *)data;
  const TlHybrid *hybrid = tl_hybrid_for (survey.estimate);
  TlSurface *surface = survey.surface = g_new0 (TlSurface, 1);

  surface->counts[TL_CAPACITY_OWNED] =
      list_counts (hybrid->most[TL_CAPACITY_OWNED], hybrid->best.owned_nodes);
  surface->counts[TL_CAPACITY_RESERVED] =
      list_counts (hybrid->most[TL_CAPACITY_RESERVED], hybrid->best.reserved_nodes);

  const guint cells =
      surface->counts[TL_CAPACITY_OWNED]->len * surface->counts[TL_CAPACITY_RESERVED]->len;

  surface->costs = g_new0 (double, cells);
  surface->on_time = g_new0 (bool, cells);
  tl_parallel_for (cells, 0, survey_cell, &survey, survey.estimate->cancellable);
  return surface;
}

static void
free_surface (void *data)
{
  TlSurface *surface = data;

  for (TlCapacity pool = 0; pool < TL_N_POOLS; pool++)
    g_array_unref (surface->counts[pool]);
  g_free (surface->costs);
  g_free (surface->on_time);
  g_free (surface);
}

const TlHybrid *
tl_hybrid_for (const TlEstimate *estimate)
{
  g_autofree char *key = g_strdup_printf ("hybrid %u", estimate->chosen);

  return tl_memo_recall (estimate->memo, key, make_hybrid, estimate, g_free, estimate->cancellable);
}

TlMix
tl_hybrid_get_drawn_mix (const TlEstimate *estimate)
{
  const TlChartSettings *settings = &estimate->plan->charts;
  const TlHybrid *hybrid = tl_hybrid_for (estimate);
  TlMix mix = hybrid->best;

  if (hybrid->most[TL_CAPACITY_OWNED] > 0)
    mix.owned_nodes = round (tl_or (settings->mix_owned_nodes, mix.owned_nodes));
  if (hybrid->most[TL_CAPACITY_RESERVED] > 0)
    mix.reserved_nodes = round (tl_or (settings->mix_reserved_nodes, mix.reserved_nodes));
  if (settings->mix_reserved_months > 0
      && tl_plan_find_term (estimate->plan, settings->mix_reserved_months) != NULL)
    mix.reserved_months = settings->mix_reserved_months;
  return mix;
}

const TlSurface *
tl_hybrid_get_surface (const TlEstimate *estimate, int reserved_months)
{
  g_autofree char *key = g_strdup_printf ("surface %u %d", estimate->chosen, reserved_months);

  return tl_memo_recall (estimate->memo, key, make_surface, &(Survey){ estimate, reserved_months },
                         free_surface, estimate->cancellable);
}

char *
tl_mix_suggest_name (TlMix mix, const TlPlan *plan)
{
  return tl_plan_name_counts (plan, mix.owned_nodes, mix.reserved_nodes);
}
