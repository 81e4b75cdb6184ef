#include "base/tl-statistics.h"

int
tl_compare_doubles (const void *a, const void *b)
{
  const double left = *(const double *)a, right = *(const double *)b;

  return (left > right) - (left < right);
}

double
tl_quantile (const double *sorted, size_t length, double share)
{
  if (length == 0)
    return NAN;

  const double position = share * (double)(length - 1);
  const size_t below = (size_t)position;

  if (below + 1 >= length || position == (double)below || sorted[below] == sorted[below + 1])
    return sorted[below];
  return sorted[below] + (position - (double)below) * (sorted[below + 1] - sorted[below]);
}

double
tl_round_to_figures (double value, int figures)
{
  char pattern[8], text[G_ASCII_DTOSTR_BUF_SIZE];

  g_snprintf (pattern, sizeof pattern, "%%.%de", figures - 1);
  return g_ascii_strtod (g_ascii_formatd (text, sizeof text, pattern, value), NULL);
}
