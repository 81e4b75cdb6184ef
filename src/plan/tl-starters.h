/* Ready-made cost lines. They last while the runs do, and leave the amount to the user unless a
 * rule of thumb is known. */
#pragma once

#include "plan/tl-plan.h"

typedef struct
{
  const char *name;
  TlCostCategory category;
  TlPer per;
  double amount_usd;
} TlStarter;

extern const TlStarter tl_starters[]; /* ends with an empty one */

/* Returns the new line's index. The plan must have room for it. */
guint tl_plan_add_starter (TlPlan *plan, const TlStarter *starter);

/* "Staff · 2 × $150,000 · Each Year" */
char *tl_cost_describe (const TlCost *cost, const char *currency);
