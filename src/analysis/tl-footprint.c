#include "analysis/tl-footprint.h"

/* Epoch AI: a GPU draws 75% of its rating, and its server 1.8 times that. */
#define SERVER_OVER_RATING (0.75 * 1.8)

static double
emissions_kg (double kwh, double grams_per_kwh, double renewable_share)
{
  return kwh == 0 ? 0 : kwh * grams_per_kwh * (1 - renewable_share) / 1000;
}

TlFootprint
tl_footprint_for (const TlPlan *plan, const TlOutcome *outcome)
{
  const TlEnergy *energy = &plan->energy;
  double gpu_hours = tl_outcome_has_total (outcome) ? 0 : NAN;

  for (TlCapacity capacity = TL_CAPACITY_RESERVED; capacity < TL_N_CAPACITIES; capacity++)
    gpu_hours += outcome->held_node_hours[capacity] * plan->cloud.gpus_per_node;

  const double cloud = gpu_hours == 0 ? 0
                                      : gpu_hours * plan->cloud.gpu.tdp_w / 1000
                                            * SERVER_OVER_RATING * energy->cloud_pue;

  return (TlFootprint){
    .kwh = { [TL_SITE_CLOUD] = cloud, [TL_SITE_OWNED] = outcome->owned_kwh },
    .all_kwh = cloud + outcome->owned_kwh,
    .co2e_kg = emissions_kg (cloud, energy->cloud_grams_per_kwh, energy->cloud_renewable_share)
               + emissions_kg (outcome->owned_kwh, energy->owned_grams_per_kwh,
                               energy->owned_renewable_share),
  };
}
