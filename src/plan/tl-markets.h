/* Spot markets to start from, from data/spot-markets.json. */
#pragma once

#include "plan/tl-plan.h"

typedef struct
{
  TlRecord record;
  char *name;
  double mean_life_hours, life_cv, wait_for_one_hours, wait_for_several_hours, correlation;
  char *source, *as_of;
  bool assumed;
} TlMarket;

const GPtrArray *tl_markets_get (void);

/* The wait is that for several nodes if any run may need them. A figure that is NAN stays as it is.
 */
void tl_plan_take_market (TlPlan *plan, const TlMarket *market);

/* "Calm: nodes last 10 hours" */
char *tl_market_describe (const TlMarket *market);
