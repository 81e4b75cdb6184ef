/* Decides the node counts that a strategy gives as words. */
#pragma once

#include "base/tl-threads.h"
#include "model/ledger/tl-outcome.h"

/* "best" is what trying every count would find. The search stops early, with the best so far, once
 * cancelled. */
TlDecision tl_search_decide (const TlStrategy *strategy, const TlWorkload *workload,
                             GCancellable *cancellable);
TlOutcome *tl_search_evaluate (const TlStrategy *strategy, const TlWorkload *workload,
                               GCancellable *cancellable);

/* The plan's chosen strategy alone, for trying many variants. */
TlOutcome *tl_search_evaluate_chosen (const TlPlan *plan, GCancellable *cancellable);
