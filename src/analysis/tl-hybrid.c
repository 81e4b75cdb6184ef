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

static TlDecision
get_given (const TlEstimate *estimate)
{
  return tl_pair_adopt (tl_pair_for_chosen (estimate),
                        &tl_estimate_get_chosen (estimate)->placement.decision);
}

static const TlCloud *
get_cloud (const TlEstimate *estimate)
{
  return estimate->workload->supplies[tl_pair_for_chosen (estimate).cloud].cloud;
}

TlOutcome *
tl_hybrid_evaluate (const TlEstimate *estimate, TlMix mix)
{
  const TlDecision given = get_given (estimate);

  return tl_outcome_new_for_mix (estimate->workload, &given, mix);
}

static TlMix
find_best (const TlEstimate *estimate)
{
  TlDecision given = get_given (estimate);
  const TlStrategy *chosen = tl_plan_strategy (estimate->plan, estimate->chosen);

  if (!chosen->optimise && given.holdings[TL_MIX_OWNED].supply == TL_FIRST_SYSTEM
      && given.holdings[TL_MIX_RESERVED].supply == TL_FIRST_CLOUD && chosen->holdings->len == 0
      && chosen->owned_nodes.word == TL_NODES_BEST && chosen->reserved_nodes.word == TL_NODES_BEST
      && chosen->reserved_months == 0)
    return tl_decision_get_mix (&given);
  tl_decision_set_mix (&given, (TlMix){ 0 });

  const TlDecision found = tl_search_mix (estimate->workload, &given, TL_NODES_BEST, TL_NODES_BEST,
                                          estimate->cancellable);

  return tl_decision_get_mix (&found);
}

/* The term with which one reserved node would cost least. */
static int
find_term (const TlEstimate *estimate, TlMix mix)
{
  const GPtrArray *terms = get_cloud (estimate)->reservations;
  double least = INFINITY;
  int months = 0;

  mix.reserved_nodes = 1;
  TL_FOR_EACH_ITEM (const TlReservation, term, terms)
    {
      mix.reserved_months = term->months;

      g_autoptr (TlOutcome) outcome = tl_hybrid_evaluate (estimate, mix);

      months = outcome->net_present_cost < least ? mix.reserved_months : months;
      least = fmin (least, outcome->net_present_cost);
    }
  return months;
}

static void *
make_hybrid (const void *data)
{
  const TlEstimate *estimate = data;
  TlHybrid hybrid = { tl_pair_for_chosen (estimate), find_best (estimate) };
  g_autoptr (TlOutcome) outcome = tl_hybrid_evaluate (estimate, hybrid.best);

  hybrid.best_cost = outcome->feasible ? outcome->net_present_cost : NAN;
  if (hybrid.best.reserved_nodes == 0)
    hybrid.best.reserved_months = find_term (estimate, hybrid.best);
  if (!isnan (estimate->workload->supplies[hybrid.pair.system].system->node_price))
    hybrid.most.owned_nodes = fmax (tl_place_peak (estimate->workload, hybrid.pair.system, NULL),
                                    hybrid.best.owned_nodes);
  if (tl_cloud_find_term (get_cloud (estimate), 0) != NULL)
    hybrid.most.reserved_nodes = fmax (tl_place_peak (estimate->workload, hybrid.pair.cloud, NULL),
                                       hybrid.best.reserved_nodes);
  hybrid.most = (TlMix){ fmin (hybrid.most.owned_nodes, TL_MAX_GPUS),
                         fmin (hybrid.most.reserved_nodes, TL_MAX_GPUS) };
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
  const GArray *owned = survey->surface->owned, *reserved = survey->surface->reserved;
  const TlMix mix = { g_array_index (owned, double, index / reserved->len),
                      g_array_index (reserved, double, index % reserved->len), survey->months };

  g_autoptr (TlOutcome) outcome = tl_hybrid_evaluate (survey->estimate, mix);

  survey->surface->costs[index] = outcome->feasible ? outcome->net_present_cost : NAN;
  survey->surface->on_time[index] = outcome->on_time;
}

static void *
make_surface (const void *data)
{
  Survey survey = *(const Survey *)data;
  const TlHybrid *hybrid = tl_hybrid_for (survey.estimate);
  TlSurface *surface = survey.surface = g_new0 (TlSurface, 1);

  surface->owned = list_counts (hybrid->most.owned_nodes, hybrid->best.owned_nodes);
  surface->reserved = list_counts (hybrid->most.reserved_nodes, hybrid->best.reserved_nodes);

  const guint cells = surface->owned->len * surface->reserved->len;

  surface->costs = g_new0 (double, cells);
  surface->on_time = g_new0 (bool, cells);
  tl_parallel_for (cells, 0, survey_cell, &survey, survey.estimate->cancellable);
  return surface;
}

static void
free_surface (void *data)
{
  TlSurface *surface = data;

  g_array_unref (surface->owned);
  g_array_unref (surface->reserved);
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

  if (hybrid->most.owned_nodes > 0)
    mix.owned_nodes = round (tl_or (settings->mix_owned_nodes, mix.owned_nodes));
  if (hybrid->most.reserved_nodes > 0)
    mix.reserved_nodes = round (tl_or (settings->mix_reserved_nodes, mix.reserved_nodes));
  if (settings->mix_reserved_months > 0
      && tl_cloud_find_term (get_cloud (estimate), settings->mix_reserved_months) != NULL)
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

char *
tl_hybrid_suggest_name (const TlEstimate *estimate, TlMix mix)
{
  const TlSupply *supplies = estimate->workload->supplies;
  const TlPair pair = tl_pair_for_chosen (estimate);

  /* Names count the nodes of the first suppliers. */
  mix.owned_nodes *= (double)supplies[pair.system].hardware.gpus_per_node
                     / supplies[TL_FIRST_SYSTEM].hardware.gpus_per_node;
  mix.reserved_nodes *= (double)supplies[pair.cloud].hardware.gpus_per_node
                        / supplies[TL_FIRST_CLOUD].hardware.gpus_per_node;
  return tl_mix_suggest_name (mix, estimate->plan);
}

TlStrategy *
tl_hybrid_make_strategy (const TlEstimate *estimate, TlMix mix)
{
  TlDecision decision = get_given (estimate);

  tl_decision_set_mix (&decision, mix);
  return tl_decision_to_strategy (&decision, estimate->plan);
}
