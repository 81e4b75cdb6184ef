/* The best mix the slow way, for tests and benchmarks to hold the search against. */
#pragma once

#include "analysis/tl-search.h"

/* Tries up to @most nodes of each "best" count, in the order that breaks ties. */
static inline TlMix
tl_brute_force (const TlStrategy *strategy, const TlWorkload *workload, int most)
{
  const bool picks_term =
      strategy->reserved_nodes.word == TL_NODES_BEST && strategy->reserved_months == 0;
  g_autoptr (TlOutcome) best = NULL;

  for (int owned = 0; owned <= (strategy->owned_nodes.word == TL_NODES_BEST ? most : 0); owned++)
    for (int reserved = 0; reserved <= (strategy->reserved_nodes.word == TL_NODES_BEST ? most : 0);
         reserved++)
      for (int months = 1; months <= (picks_term && reserved > 0 ? TL_MAX_MONTHS : 1); months++)
        {
          TlStrategy fixed = *strategy;

          if (fixed.owned_nodes.word == TL_NODES_BEST)
            fixed.owned_nodes = (TlEither){ TL_NUMBER, owned };
          if (fixed.reserved_nodes.word == TL_NODES_BEST)
            fixed.reserved_nodes = (TlEither){ TL_NUMBER, reserved };
          if (picks_term && reserved > 0
              && tl_cloud_find_term (&workload->plan->cloud, fixed.reserved_months = months)
                     == NULL)
            continue;

          g_autoptr (TlOutcome) outcome = tl_search_evaluate (&fixed, workload, NULL);

          if (best == NULL
              || (outcome->feasible
                  && (!best->feasible || outcome->on_time > best->on_time
                      || (outcome->on_time == best->on_time
                          && outcome->present_cost < best->present_cost * (1 - 1e-10)))))
            {
              g_clear_pointer (&best, tl_outcome_free);
              best = g_steal_pointer (&outcome);
            }
        }
  g_assert (best != NULL);
  return tl_decision_get_mix (&best->placement.decision);
}
