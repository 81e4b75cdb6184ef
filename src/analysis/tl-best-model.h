/* The model with the lowest predicted loss that the budget pays for. */
#pragma once

#include "analysis/tl-estimate.h"

/* The estimate of @plan with run @run resized to it, under the chosen strategy and on the same
 * GPUs. */
TlEstimate *tl_best_model_find (const TlPlan *plan, const TlCatalogue *catalogue, guint run,
                                GCancellable *cancellable, GError **error);
