/* Where, and how, a run is rented if no held nodes take it. */
#pragma once

#include "model/place/tl-workload.h"
#include "model/resolve/tl-decision.h"

typedef struct
{
  guint supply;
  TlCapacity capacity;
} TlRent;

TlRent tl_rent_find (const TlWorkload *workload, const TlDecision *decision, guint run);

/* For a GPU-hour as the plan gives it, or NAN. */
double tl_rent_get_price (TlRent rent, const TlWorkload *workload);
