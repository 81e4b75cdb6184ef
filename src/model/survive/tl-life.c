#include "model/survive/tl-life.h"

#define NEGLIGIBLE_HAZARD 36.0 /* beyond that at the lower limit: S has fallen by 1e-16 */
#define FIRST_PANEL_SHARE 1e-6
#define SUMMED_TERMS 24

static double
hazard (const TlLife *life, double hours)
{
  return life->fault_rate * hours + pow (hours / life->scale, life->shape);
}

/* Solves cv^2 + 1 = G(1 + 2/k) / G(1 + 1/k)^2, which falls as k grows. */
static double
shape_for (double variation)
{
  double low = 0.1, high = 20;

  if (variation == 1)
    return 1;
  for (int i = 0; i < 45; i++)
    {
      const double shape = (low + high) / 2;
      const double mean = tgamma (1 + 1 / shape);

      if (tgamma (1 + 2 / shape) / (mean * mean) > 1 + variation * variation)
        low = shape;
      else
        high = shape;
    }
  return (low + high) / 2;
}

/* Gauss-Legendre in the logarithm of time, where S is smooth even near zero. */
static double
integrate_panel (const TlLife *life, double from, double to)
{
  static const double nodes[] = { 0.3399810435848563, 0.8611363115940526 };
  static const double weights[] = { 0.6521451548625461, 0.3478548451374538 };
  const double half = log1p ((to - from) / from) / 2, middle = sqrt (from * to);
  double sum = 0;

  for (guint i = 0; i < G_N_ELEMENTS (nodes); i++)
    {
      const double ratio = exp (half * nodes[i]);

      sum += weights[i]
             * (ratio * tl_life_survival (life, middle * ratio)
                + tl_life_survival (life, middle / ratio) / ratio);
    }
  return sum * middle * half;
}

TlLife
tl_life_new (double fault_rate, double mean_spot_hours, double variation)
{
  /* A simulation asks for the same shape many thousand times. */
  static _Thread_local struct
  {
    double variation, shape, mean;
  } last;

  if (isinf (mean_spot_hours))
    return (TlLife){ fault_rate, INFINITY, 1 };
  if (variation != last.variation)
    {
      last.variation = variation;
      last.shape = shape_for (variation);
      last.mean = tgamma (1 + 1 / last.shape);
    }
  return (TlLife){ fault_rate, mean_spot_hours / last.mean, last.shape };
}

double
tl_life_survival (const TlLife *life, double hours)
{
  return exp (-hazard (life, hours));
}

double
tl_life_integral (const TlLife *life, double from, double to)
{
  double sum = 0;

  if (!(to > from))
    return 0;
  if (from == 0)
    {
      from = FIRST_PANEL_SHARE * MIN (to, 1 / (life->fault_rate + 1 / life->scale));
      sum = from * tl_life_survival (life, from / 2);
    }

  const double last_hazard = MIN (hazard (life, from) + NEGLIGIBLE_HAZARD, 750);

  for (double so_far; from < to && (so_far = hazard (life, from)) < last_hazard;)
    {
      /* Panels narrow where S falls steeply. */
      const double slope = MAX (life->shape, 1);
      const double next =
          MIN (to, from * exp (so_far < 1e-4 / exp (slope) ? 1 : 1 / (slope * (1 + so_far / 4))));

      sum += integrate_panel (life, from, next);
      from = next;
    }
  return sum;
}

double
tl_life_pieces (const TlLife *life, double offset, double piece)
{
  double sum = 0;

  for (int k = 1; k <= SUMMED_TERMS; k++)
    sum += tl_life_survival (life, offset + k * piece);

  /* The rest by the midpoint rule, with its first correction (Euler-Maclaurin). */
  const double edge = offset + (SUMMED_TERMS + 0.5) * piece;
  const double slope =
      tl_life_survival (life, edge + piece / 2) - tl_life_survival (life, edge - piece / 2);

  return sum + MAX (tl_life_integral (life, edge, INFINITY) / piece + slope / 24, 0);
}
