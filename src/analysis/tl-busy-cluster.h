/* Nobody buys a cluster for one run. These stand a steady load in for a plan's runs. */
#pragma once

#include "analysis/tl-comparison.h"

typedef struct
{
  int gpus;        /* the plan's peak, in whole nodes */
  double plan_use; /* the share of the horizon for which the plan's own work would fill them */
} TlCluster;

TlCluster tl_cluster_for (const TlEstimate *estimate);

/* What the two comparisons draw, with "auto" decided. */
TlWork tl_work_for_on_prem (const TlEstimate *estimate);
TlWork tl_work_for_spot (const TlEstimate *estimate);

/* Variants of the plan. The second is NULL if its repeats would pass the limit on copies. */
TlPlan *tl_plan_with_busy_cluster (const TlPlan *plan, int gpus, double busy_share,
                                   int horizon_months);
TlPlan *tl_plan_with_horizon (const TlPlan *plan, int horizon_months);

/* The use above which having the whole cluster, reserved for @reserved_months or with 0 owned,
 * costs less than renting on demand. Owning must beat reserving too. NAN if it never does. */
double tl_break_even_use (const TlPlan *plan, int gpus, int horizon_months, int reserved_months);
