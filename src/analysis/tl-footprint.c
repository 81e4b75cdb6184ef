#include "analysis/tl-footprint.h"

#include "catalogue/tl-catalogue.h"

static double
emissions_kg (double kwh, double grams_per_kwh, double renewable_share)
{
  return kwh == 0 ? 0 : kwh * grams_per_kwh * (1 - renewable_share) / 1000;
}

TlFootprint
tl_footprint_for (const TlOutcome *outcome)
{
  const TlEnergy *energy = &outcome->plan->energy;
  double cloud = tl_outcome_has_total (outcome) ? 0 : NAN;

  for (const TlSupply *supply = outcome->workload->supplies;
       supply < outcome->workload->supplies + outcome->workload->n_supplies; supply++)
    {
      double node_hours[TL_N_CAPACITIES] = { 0 }, gpu_hours = 0;

      TL_FOR_EACH (const TlUse, use, outcome->placement.uses)
        if (use->supply == supply->index && supply->cloud != NULL)
          node_hours[use->capacity] += use->nodes * (use->to - use->from);
      for (TlCapacity capacity = 0; capacity < TL_N_CAPACITIES; capacity++)
        gpu_hours += node_hours[capacity] * supply->hardware.gpus_per_node;
      if (gpu_hours > 0)
        cloud += gpu_hours * supply->hardware.gpu->tdp_w / 1000 * TL_SERVER_OVER_RATING
                 * energy->cloud_pue;
    }

  return (TlFootprint){
    .cloud_kwh = cloud,
    .all_kwh = cloud + outcome->owned_kwh,
    .co2e_kg = emissions_kg (cloud, energy->cloud_grams_per_kwh, energy->cloud_renewable_share)
               + emissions_kg (outcome->owned_kwh, energy->owned_grams_per_kwh,
                               energy->owned_renewable_share),
  };
}
