/* The one system and the one cloud that a view of owning against renting is about. */
#pragma once

#include "analysis/tl-estimate.h"

typedef struct
{
  guint system, cloud; /* supplies */
  bool leases;
} TlPair;

/* Those that the chosen strategy uses, or else the recommended one, or else the cheapest for their
 * speed. The second asks the recommended strategy first. */
TlPair tl_pair_for_chosen (const TlEstimate *estimate);
TlPair tl_pair_for_verdict (const TlEstimate *estimate);

/* Holds nothing yet, rents on demand from the pair's cloud, and has its mix aimed at the pair. */
TlDecision tl_pair_decide (TlPair pair);

/* @decision with its mix aimed at the pair. What it holds from them on day one becomes the mix. */
TlDecision tl_pair_adopt (TlPair pair, const TlDecision *decision);
