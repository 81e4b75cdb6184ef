/* Resolve: a plan's suppliers as values. What lies below knows of no "cloud" or "owned" key. */
#pragma once

#include "catalogue/tl-calibration.h"
#include "plan/tl-key.h"

/* A supply has its supplier's index, so the first system has one even if it is blank. */
#define TL_MAX_SUPPLIES (TL_MAX_SUPPLIERS + 1)

/* The ways to pay for a supply's nodes. */
typedef enum
{
  TL_CAPACITY_OWNED,
  TL_CAPACITY_RESERVED,
  TL_CAPACITY_ON_DEMAND,
  TL_CAPACITY_SPOT,
  TL_CAPACITY_BLOCK
} TlCapacity;
#define TL_N_CAPACITIES (TL_CAPACITY_BLOCK + 1)

typedef struct
{
  const TlGpu *gpu;
  int gpus_per_node;
  TlInterconnect interconnect;
  double relative_speed; /* of one GPU, against the first cloud's */
  bool speed_is_given;
} TlHardware;

/* It borrows from the plan. */
typedef struct
{
  guint index;
  TlHardware hardware;
  double max_nodes; /* for one run; it may be INFINITY */
  const TlSupplier *supplier;
  const TlCloud *cloud; /* its prices: either this and @spot, or @system, are NULL */
  const TlSpot *spot;
  const TlOwned *system;
} TlSupply;

TlSupply tl_supply_resolve (const TlPlan *plan, guint index);

/* The hardware that a run's own figures are for, if it is at @home. */
TlHardware tl_supply_resolve_measured (const TlPlan *plan, const TlRun *run, const TlSupply *home);

/* How many times as fast one GPU of @hardware does work that was measured on @measured. This is
 * the one rule for that. A speed that the plan gives has no spread. */
TlSpeedRatio tl_hardware_compare (const TlHardware *hardware, const TlHardware *measured);

/* A cloud's prices at @hours over those that the plan gives, and until when that holds. */
double tl_cloud_get_price_factor (const TlCloud *cloud, TlDate start, double hours, double *until);

/* How nodes that are held from it are paid for. */
static inline TlCapacity
tl_supply_get_held_capacity (const TlSupply *supply)
{
  return supply->system != NULL ? TL_CAPACITY_OWNED : TL_CAPACITY_RESERVED;
}

/* The input that prices @capacity. For a reservation that is @term's, or without one the list. */
TlSlot tl_supply_find_price (const TlSupply *supply, TlCapacity capacity,
                             const TlReservation *term);

/* The whole nodes that hold @gpus, forgiving the last bits of a division. */
double tl_nodes_for (double gpus, double gpus_per_node);
