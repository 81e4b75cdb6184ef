/* What follows when a supplier's GPU or node size changes: the work and the other suppliers stay as
 * they were, and a system's listed price and power become those of its new hardware. */
#pragma once

#include "catalogue/tl-catalogue.h"
#include "plan/tl-plan.h"

/* Whether @gpu is another chip than @old, and not @old with a figure corrected. */
bool tl_gpu_is_replaced (const TlGpu *gpu, const TlGpu *old);

/* Writes @old into the runs whose figures were for supplier @index, unless it is the same as @next,
 * which they would be taken to be for. An efficiency that was typed counts only @with_efficiency.
 */
void tl_plan_pin_runs (TlPlan *plan, guint index, const TlGpu *old, const TlGpu *next,
                       bool with_efficiency);

/* Gives the suppliers that took their hardware from the first cloud what they lose by @old giving
 * way to @next, and restates relative speeds against @next. */
void tl_plan_pin_suppliers (TlPlan *plan, const TlSupplier *old, const TlSupplier *next);

/* All of that after an edit. @before has the same suppliers. */
void tl_plan_follow_hardware (TlPlan *plan, const TlCatalogue *catalogue, const TlPlan *before);

/* The catalogue's price for a node of the system, and the power that its GPU's rating implies, each
 * with its source. What is not known is left empty. */
bool tl_system_has_listed_price (const TlOwned *system, const TlPlan *plan,
                                 const TlCatalogue *catalogue);
void tl_system_take_listed_price (TlOwned *system, const TlPlan *plan,
                                  const TlCatalogue *catalogue);
void tl_system_take_listed_power (TlOwned *system, const TlPlan *plan,
                                  const TlCatalogue *catalogue);
