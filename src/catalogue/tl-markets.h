/* Spot markets to start from, from data/spot-markets.json. */
#pragma once

#include "schema/tl-field.h"

typedef struct
{
  TlRecord record;
  char *name;
  double mean_life_hours, life_cv, wait_for_one_hours, wait_for_several_hours, correlation;
  char *source, *as_of;
  bool assumed;
} TlMarket;

const GPtrArray *tl_markets_get (void);

/* "Calm: nodes last 10 hours" */
char *tl_market_describe (const TlMarket *market);
