/* What the dearest month, quarter or year may come to. */
#pragma once

#include "analysis/tl-finance.h"

/* The most cash that the chosen strategy pays in one period, before any resale, which nine trials
 * in ten stay under. It is INFINITY if more than that never finish. */
double tl_find_bad_period (const TlEstimate *estimate, TlPeriodLength length);

/* Empty if the spending falls within one period, or is certain. */
char *tl_describe_bad_period (const TlEstimate *estimate, TlPeriodLength length);
