/* What the dearest month, quarter or year may come to. */
#pragma once

#include "analysis/tl-finance.h"

/* The most cash that it pays in one period, before any resale; INFINITY without a total. */
double tl_outcome_get_dearest_period (const TlOutcome *outcome, TlPeriodLength length);

/* What nine trials in ten of the chosen strategy stay under. */
double tl_bad_period_find (const TlEstimate *estimate, TlPeriodLength length);
