/* Place: where and when the work runs under one strategy. Times are hours from the start. */
#pragma once

#include "model/place/tl-workload.h"

/* A strategy with its counts decided. */
typedef struct
{
  double owned_nodes, reserved_nodes;
  int reserved_months; /* 0 for the shortest offered */
  TlOverflow overflow;
  double max_wait_hours;
  bool falls_back; /* from spot to on demand, once the deadline leaves no slack */
} TlMix;

/* A copy that falls back has a use on spot and then one on demand. */
typedef enum
{
  TL_WHOLE_COPY,
  TL_BEFORE_FALL_BACK,
  TL_AFTER_FALL_BACK
} TlCopyPart;

/* Nodes held by one copy of a run, or by steady use for a stretch of time. */
typedef struct
{
  guint run;
  TlCapacity capacity;
  double from, to;
  double nodes;      /* billed on average: waits and idle parts of the day are spread evenly */
  double lost_share; /* of that, what goes to saves, rollbacks, lost work and restarts */
  TlCopyPart part;
} TlUse;

typedef struct
{
  double from, to;
  const TlReservation *offer;
} TlTerm;

typedef enum
{
  TL_OBSTACLE_NONE,
  TL_OBSTACLE_NEVER_FINISHES,
  TL_OBSTACLE_CANNOT_HOLD, /* work that must stay on-prem */
} TlObstacle;

typedef struct
{
  TlMix mix;
  GArray *uses; /* TlUse */
  GArray *
      covered; /* TlUse: on-demand nodes that idle reserved ones pay for; their run means nothing */
  GArray *terms; /* TlTerm */
  double delivery_hours;
  double finish_hours; /* of the last copy; steady use aside */
  double end_hours;    /* the horizon, or the finish if that is later */
  double interruptions;
  bool fell_back;
  double peak_nodes[TL_N_CAPACITIES]; /* known if anything is owned, reserved or steady */

  /* With any counts from the mix's up to just under these, every run is placed as it is here. */
  double moves_at[TL_N_POOLS];

  /* With an obstacle, the rest is incomplete. */
  TlObstacle obstacle;
  guint obstacle_run;
} TlPlacement;

void tl_place (TlPlacement *placement, const TlWorkload *workload, TlMix mix);
/* The mix's nodes with no work on them, and only the terms that the work is sure to need. */
void tl_place_nothing (TlPlacement *placement, const TlWorkload *workload, TlMix mix);
void tl_placement_clear (TlPlacement *placement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlPlacement, tl_placement_clear)

/* When the last term ends; 0 without one. */
double tl_placement_get_reserved_until (const TlPlacement *placement);

/* The most nodes wanted at once when every run starts as soon as it is ready: on owned hardware,
 * or in the cloud after @owned_nodes have taken what they can. Both take delivery as done. */
double tl_place_peak_owned (const TlWorkload *workload);
double tl_place_peak_rented (const TlWorkload *workload, double owned_nodes);

/* Where work goes that fits neither owned nor reserved nodes. */
TlCapacity tl_overflow_capacity (TlOverflow overflow, const TlRun *run);

/* Rules 3 and 4, after the runs are placed: steady use fills what is free, and idle reserved nodes
 * cover on-demand ones. Also finds the peaks. */
void tl_place_steady (TlPlacement *placement, const TlWorkload *workload);
