#include "analysis/tl-pair.h"

/* The first holding of that kind, or NULL. */
static const TlHolding *
find_holding (const TlOutcome *outcome, TlCapacity capacity)
{
  TL_FOR_EACH_HOLDING (held, &outcome->placement.decision)
    if (held->nodes > 0
        && tl_supply_get_held_capacity (&outcome->workload->supplies[held->supply]) == capacity)
      return held;
  return NULL;
}

/* The cloud that it reserves from, or else rents the most from, or else would rent from. */
static guint
find_cloud (const TlOutcome *outcome)
{
  const TlHolding *reserved = find_holding (outcome, TL_CAPACITY_RESERVED);
  double gpu_hours[TL_MAX_SUPPLIES] = { 0 };
  guint most = outcome->placement.decision.rent_from;

  if (reserved != NULL)
    return reserved->supply;
  if (!outcome->placement.decision.rents_cheapest)
    return most;
  TL_FOR_EACH (const TlUse, use, outcome->placement.uses)
    if (use->capacity >= TL_CAPACITY_ON_DEMAND)
      {
        gpu_hours[use->supply] += use->nodes * (use->to - use->from)
                                  * outcome->workload->supplies[use->supply].hardware.gpus_per_node;
        most = gpu_hours[use->supply] > gpu_hours[most] ? use->supply : most;
      }
  return most;
}

static guint
find_cheapest_system (const TlWorkload *workload)
{
  guint cheapest = TL_FIRST_SYSTEM;
  double least = INFINITY;

  for (guint i = 0; i < workload->n_supplies; i++)
    {
      const TlSupply *supply = &workload->supplies[i];
      const double cost =
          supply->system == NULL
              ? NAN
              : tl_system_get_node_cost (supply->system, 0)
                    / (supply->hardware.gpus_per_node * supply->hardware.relative_speed);

      cheapest = cost < least ? i : cheapest;
      least = fmin (least, cost);
    }
  return cheapest;
}

static TlPair
find_pair (const TlOutcome *first, const TlOutcome *second)
{
  const TlHolding *owned = find_holding (first, TL_CAPACITY_OWNED);

  owned = owned != NULL ? owned : find_holding (second, TL_CAPACITY_OWNED);
  return (TlPair){ owned != NULL ? owned->supply : find_cheapest_system (first->workload),
                   find_cloud (first), owned != NULL && owned->leases };
}

static const TlOutcome *
get_recommended (const TlEstimate *estimate)
{
  return tl_estimate_outcome (estimate, estimate->recommended >= 0 ? (guint)estimate->recommended
                                                                   : estimate->chosen);
}

TlPair
tl_pair_for_chosen (const TlEstimate *estimate)
{
  return find_pair (tl_estimate_get_chosen (estimate), get_recommended (estimate));
}

TlPair
tl_pair_for_verdict (const TlEstimate *estimate)
{
  return find_pair (get_recommended (estimate), tl_estimate_get_chosen (estimate));
}

TlDecision
tl_pair_decide (TlPair pair)
{
  return tl_pair_adopt (pair, &(TlDecision){ .rent_from = pair.cloud });
}

TlDecision
tl_pair_adopt (TlPair pair, const TlDecision *decision)
{
  TlDecision adopted = *decision;
  TlHolding *owned = &adopted.holdings[TL_MIX_OWNED],
            *reserved = &adopted.holdings[TL_MIX_RESERVED];

  *owned = (TlHolding){ .leases = pair.leases };
  *reserved = (TlHolding){ 0 };
  adopted.n_holdings = 0;
  tl_decision_aim_mix (&adopted, pair.system, pair.cloud);
  TL_FOR_EACH_HOLDING (held, decision)
    {
      TlHolding *slot = held->supply == pair.system ? owned : reserved;

      if (held->nodes == 0)
        continue;
      if (held->supply == slot->supply && held->start_month == 0 && slot->nodes == 0)
        *slot = *held;
      else
        tl_decision_add (&adopted, *held);
    }
  return adopted;
}
