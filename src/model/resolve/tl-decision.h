/* A strategy with its counts decided. It is a plain value, and holds for any variant of its plan.
 */
#pragma once

#include "model/resolve/tl-supply.h"

#define TL_MAX_HOLDINGS 102

/* Nodes that are bought or reserved. It may have none. */
typedef struct
{
  guint supply;
  int months; /* of a reservation; 0 for the shortest term */
  double nodes, start_month;
} TlHolding;

typedef struct
{
  guint rent_from;
  TlOverflow overflow;
  double max_wait_hours;
  bool falls_back; /* from spot to on demand, once the deadline leaves no slack */
  guint n_holdings;
  TlHolding holdings[TL_MAX_HOLDINGS];
} TlDecision;

/* What a strategy's shorthand says: nodes on day one from the first system and the first cloud. */
typedef struct
{
  double owned_nodes, reserved_nodes;
  int reserved_months;
} TlMix;

TlMix tl_decision_get_mix (const TlDecision *decision);
void tl_decision_set_mix (TlDecision *decision, TlMix mix);

/* A nameless strategy that decides so. It holds nothing to free. */
TlStrategy tl_decision_to_strategy (const TlDecision *decision);

/* A text that differs for decisions that do. */
char *tl_decision_identify (const TlDecision *decision);
