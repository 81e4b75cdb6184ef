/* The few figures of an outcome that tracking needs, kept so that later edits, prices and releases
 * cannot move them. */
#pragma once

#include "analysis/tl-estimate.h"

/* Replaces @baseline by the chosen strategy's figures. */
bool tl_baseline_freeze (TlBaseline *baseline, const TlEstimate *estimate, GError **error);
