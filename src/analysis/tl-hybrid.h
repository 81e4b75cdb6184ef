/* The mixes of owned and reserved nodes that the hybrid view draws. */
#pragma once

#include "analysis/tl-pair.h"

typedef struct
{
  TlPair pair;      /* whose nodes the mixes count */
  TlMix best;       /* its term is the cheapest even if it reserves nothing */
  double best_cost; /* net present cost */
  TlMix most;       /* the counts worth looking at; 0 for want of a price */
} TlHybrid;

/* Other holdings, the rest that is rented, and the queue are as under the chosen strategy. */
const TlHybrid *tl_hybrid_for (const TlEstimate *estimate);

TlOutcome *tl_hybrid_evaluate (const TlEstimate *estimate, TlMix mix);

/* The best mix, with the counts and term of the charts' settings where they are given. */
TlMix tl_hybrid_get_drawn_mix (const TlEstimate *estimate);

/* Net present cost over a grid of counts. A mix that is infeasible has NAN. */
typedef struct
{
  GArray *owned, *reserved; /* of double, rising; they include the best mix's */
  double *costs;            /* by owned count, then by reserved */
  bool *on_time;
} TlSurface;

const TlSurface *tl_hybrid_get_surface (const TlEstimate *estimate, int reserved_months);

/* "Buy 56, reserve 16", in GPUs. */
char *tl_mix_suggest_name (TlMix mix, const TlPlan *plan);
char *tl_hybrid_suggest_name (const TlEstimate *estimate, TlMix mix); /* for a mix of its pair */

/* A new nameless strategy: the chosen one with @mix in place of its own. */
TlStrategy *tl_hybrid_make_strategy (const TlEstimate *estimate, TlMix mix);
