/* Decides the counts of a decision's mix that are given as words. */
#pragma once

#include "base/tl-threads.h"
#include "model/ledger/tl-outcome.h"

/* @owned and @reserved are each a TlNodesWord, or TL_NUMBER to keep the count of @given. "best" is
 * what trying every count would find, and every term unless the mix has one. The search stops
 * early, with the best so far, once cancelled. */
TlDecision tl_search_mix (const TlWorkload *workload, const TlDecision *given, int owned,
                          int reserved, GCancellable *cancellable);
