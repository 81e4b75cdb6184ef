/* The parts of the review, each in the file of its name. */
#pragma once

#include "advice/tl-warning.h"
#include "analysis/tl-estimate.h"

void tl_review_run (const TlEstimate *estimate, guint index, GPtrArray *warnings);
void tl_review_tracking (const TlEstimate *estimate, GPtrArray *warnings);

/* What has moved since an earlier release worked the plan out. */
void tl_review_upgrade (const TlEstimate *estimate, GPtrArray *warnings);
