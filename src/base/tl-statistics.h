#pragma once

#include "base/tl-base.h"

#define TL_KEPT_FIGURES 12 /* enough to drop the last bits of a product */

/* For qsort() and g_array_sort(). */
int tl_compare_doubles (const void *a, const void *b);

/* The value below which @share of @sorted lies, between neighbours if need be; NAN if empty. */
double tl_quantile (const double *sorted, size_t length, double share);

double tl_round_to_figures (double value, int figures);
