/* Nobody buys a cluster for one run. These stand a steady load in for a plan's runs. */
#pragma once

#include "analysis/tl-comparison.h"

typedef struct
{
  int gpus;        /* the plan's peak, in whole nodes */
  double plan_use; /* the share of the horizon for which the plan's own work would fill them */
} TlBusyCluster;

TlBusyCluster tl_busy_cluster_at_peak (const TlEstimate *estimate);

/* What the recommended strategy buys, or else reserves, with its use; failing both, the same. */
TlBusyCluster tl_busy_cluster_at_stake (const TlEstimate *estimate);

/* What the two comparisons draw, with "auto" decided. */
TlComparedWork tl_busy_cluster_or_plan_for_on_prem (const TlEstimate *estimate);
TlComparedWork tl_busy_cluster_or_plan_for_spot (const TlEstimate *estimate);

/* Variants of the plan. The second is NULL if its repeats would pass the limit on copies. */
TlPlan *tl_plan_with_busy_cluster (const TlPlan *plan, int gpus, double busy_share,
                                   int horizon_months);
TlPlan *tl_plan_with_horizon (const TlPlan *plan, int horizon_months);

/* The months over which owning is judged: the horizon, unless that is shorter than any write-off.
 */
int tl_plan_get_owning_months (const TlPlan *plan);

/* One way to have the whole cluster. Its present cost is linear in the use. */
typedef struct
{
  TlMix mix;
  double fixed, slope;
} TlUseLine;

/* On demand, each term, and owning, as far as they have prices. */
GArray *tl_busy_cluster_list_lines (const TlPlan *plan, int gpus, int horizon_months);

/* The use above which a term beats on demand, or owning beats all the others; NAN if it never does.
 */
double tl_use_lines_get_break_even (const GArray *lines, guint index);

/* The same for the term of @reserved_months, or with 0 for owning. */
double tl_break_even_use (const TlPlan *plan, int gpus, int horizon_months, int reserved_months);
