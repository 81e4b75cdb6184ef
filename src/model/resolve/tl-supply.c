#include "model/resolve/tl-supply.h"

guint
tl_supply_count (const TlPlan *plan)
{
  return TL_FIRST_SYSTEM + 1;
}

TlSupply
tl_supply_resolve (const TlPlan *plan, guint index)
{
  const TlCloud *cloud = &plan->cloud;

  if (index == TL_FIRST_CLOUD)
    return (TlSupply){
      index, { &cloud->gpu, cloud->gpus_per_node, cloud->interconnect, 1 }, cloud, &plan->spot
    };

  const TlGpu *gpu = tl_plan_get_owned_gpu (plan);
  const double peaks = tl_gpu_get_peak_tflops (gpu, TL_PRECISION_AUTO)
                       / tl_gpu_get_peak_tflops (&cloud->gpu, TL_PRECISION_AUTO);

  return (TlSupply){ index,
                     { gpu, tl_plan_get_owned_gpus_per_node (plan), plan->owned.interconnect,
                       tl_or (plan->owned.relative_speed, tl_or (peaks, 1)) },
                     .system = &plan->owned };
}

TlSlot
tl_supply_find_price (const TlSupply *supply, TlCapacity capacity, const TlReservation *term)
{
  switch (capacity)
    {
    case TL_CAPACITY_OWNED:
      return tl_record_find (supply->system, "node_price");
    case TL_CAPACITY_RESERVED:
      return term != NULL ? tl_record_find (term, "per_gpu_hour")
                          : tl_record_find (supply->cloud, "reservations");
    case TL_CAPACITY_ON_DEMAND:
      return tl_record_find (supply->cloud, "on_demand_per_gpu_hour");
    case TL_CAPACITY_SPOT:
      return tl_record_find (supply->cloud, "spot_per_gpu_hour");
    case TL_CAPACITY_BLOCK:
      return tl_record_find (supply->cloud, "block_per_gpu_hour");
    }
  g_return_val_if_reached ((TlSlot){ 0 });
}

double
tl_nodes_for (double gpus, double gpus_per_node)
{
  return gpus > 1e-9 ? MAX (ceil (gpus / gpus_per_node - 1e-9), 1) : 0;
}
