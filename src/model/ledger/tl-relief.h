/* What comes back of a ledger's cost: credits, and income tax. It counts in the ranking only. */
#pragma once

#include "model/ledger/tl-ledger.h"

typedef struct
{
  double credits, tax; /* as they fall */
  double present;      /* both, discounted as the costs are */
} TlRelief;

TlRelief tl_relief_of (const GArray *ledger, const TlWorkload *workload, bool with_credits);

/* The credits of all its clouds. */
double tl_plan_sum_credits (const TlPlan *plan);
