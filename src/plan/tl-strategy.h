/* A way to get the GPUs: what is bought and reserved, and how the rest is rented. */
#pragma once

#include "schema/tl-field.h"

#define TL_MAX_STRATEGIES 50

typedef enum
{
  TL_NODES_PEAK,
  TL_NODES_BEST
} TlNodesWord;
typedef enum
{
  TL_OVERFLOW_ON_DEMAND,
  TL_OVERFLOW_SPOT,
  TL_OVERFLOW_BLOCK
} TlOverflow;

typedef struct
{
  TlRecord record;
  char *name;
  TlEither owned_nodes, reserved_nodes;
  int reserved_months;
  TlOverflow overflow;
  double max_wait_hours;
  bool falls_back;
} TlStrategy;

extern const TlSchema tl_strategy_schema;

static inline bool
tl_strategy_searches (const TlStrategy *strategy)
{
  return strategy->owned_nodes.word == TL_NODES_BEST
         || strategy->reserved_nodes.word == TL_NODES_BEST;
}
