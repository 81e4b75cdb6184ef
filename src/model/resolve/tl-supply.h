/* Resolve: a plan's suppliers as values. What lies below knows of no "cloud" or "owned" key. */
#pragma once

#include "plan/tl-key.h"

#define TL_MAX_SUPPLIES 20

/* A supply has the same index in every variant of a plan. */
#define TL_FIRST_CLOUD 0
#define TL_FIRST_SYSTEM 1
#define TL_NO_SUPPLY (-1)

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
} TlHardware;

/* It borrows from the plan. */
typedef struct
{
  guint index;
  TlHardware hardware;
  const TlCloud *cloud; /* its prices: either this and @spot, or @system, are NULL */
  const TlSpot *spot;
  const TlOwned *system;
} TlSupply;

guint tl_supply_count (const TlPlan *plan);
TlSupply tl_supply_resolve (const TlPlan *plan, guint index);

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

/* The same for the work of so many of the first cloud's GPUs. */
static inline double
tl_hardware_count_nodes (const TlHardware *hardware, double gpus)
{
  return tl_nodes_for (gpus / hardware->relative_speed, hardware->gpus_per_node);
}
