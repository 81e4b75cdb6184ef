/* Survive: what faults and preemptions add to a run. Times are in hours. */
#pragma once

#include "model/survive/tl-life.h"
#include "plan/tl-plan.h"

#define TL_NEVER_HOURS (100 * TL_HOURS_PER_YEAR)

/* Everything that can stop one run on one kind of capacity. */
typedef struct
{
  double redo_share; /* rollbacks, and the buffer if there is one */
  double fault_rate;
  double spot_life; /* the mean for the whole run; INFINITY off spot */
  double life_cv, wait;
  bool saves_on_notice;
  double interval; /* NAN for the best */
  double save, restart;
} TlHazards;

/* Expected values for one copy. Billed time is the sum of the first six. */
typedef struct
{
  double work, setup, redone, saving, lost, restarting;
  double billed, waiting, elapsed;
  double interruptions;
  double interval; /* NAN if nothing is saved */
} TlSurvival;

/* @spot is NULL for nodes that are never taken away. */
TlHazards tl_hazards_for (const TlFailures *failures, const TlRun *run, double nodes,
                          const TlSpot *spot);
/* Whether nodes last as long under both, and a stop costs the same. */
bool tl_hazards_share_market (const TlHazards *a, const TlHazards *b);

TlSurvival tl_survive (const TlHazards *hazards, double work, double setup);

/* The same for one hour of a run so long that its start does not matter. */
TlSurvival tl_survive_steadily (const TlHazards *hazards);

static inline bool
tl_survival_ends (const TlSurvival *survival)
{
  return survival->elapsed <= TL_NEVER_HOURS;
}
