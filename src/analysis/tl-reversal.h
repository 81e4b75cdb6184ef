/* What would have to change for another kind of strategy to win. */
#pragma once

#include "analysis/tl-estimate.h"

/* The value nearest to the plan's, on the way to @limit, at which the cheapest of @rivals (TlMix)
 * is feasible and beats @winner: by being on time, or else in present cost. Counts stay as they
 * are. NAN if that has not happened by @limit. */
double tl_find_tipping_point (const TlPlan *plan, const char *key, double limit, TlMix winner,
                              const GArray *rivals);

/* "Buying 64 GPUs wins only above 78% use, or if rents stop falling." It may be empty. */
char *tl_describe_reversal (const TlEstimate *estimate);

/* The price above which the chosen strategy would do better without spot; NULL if it does now. */
char *tl_describe_spot_price_limit (const TlEstimate *estimate);
