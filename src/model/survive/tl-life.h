/* How long a run goes on before something stops it: a Weibull life for preemptions, multiplied by
 * an exponential one for hardware faults. Times are in hours. */
#pragma once

#include "base/tl-base.h"

typedef struct
{
  double fault_rate;
  double scale, shape; /* the scale is INFINITY without preemptions */
} TlLife;

TlLife tl_life_new (double fault_rate, double mean_spot_hours, double variation);

/* S(t): the chance of lasting @hours. */
double tl_life_survival (const TlLife *life, double hours);

/* The integral of S. @to may be INFINITY; from 0, that is the mean life. */
double tl_life_integral (const TlLife *life, double from, double to);

/* The sum over k >= 1 of S(@offset + k x @piece): the pieces that one life completes. */
double tl_life_pieces (const TlLife *life, double offset, double piece);
