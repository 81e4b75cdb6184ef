/* Where one input turns a comparison. */
#pragma once

#include "base/tl-threads.h"
#include "model/ledger/tl-outcome.h"

/* The value nearest to the plan's, on the way to @limit, at which the cheapest of @rivals
 * (TlDecision) is feasible and beats @winner: by being on time, or else in present cost. Counts
 * stay as they are. NAN if that has not happened by @limit. */
double tl_tipping_point_find (const TlPlan *plan, const char *key, double limit,
                              const TlDecision *winner, const GArray *rivals,
                              GCancellable *cancellable);
