/* The part of a plan's check that is about its suppliers, and about what names them. */
#pragma once

#include "plan/tl-plan.h"

/* Gives a name to each further supplier that nothing tells from the others. */
void tl_plan_name_suppliers (TlPlan *plan);
bool tl_plan_check_suppliers (const TlPlan *plan, GError **error);
/* Whether the limit allows so many @more suppliers. The error starts with @key. */
bool tl_plan_check_room (const TlPlan *plan, guint more, const char *key, GError **error);

/* The names that @field, which names a supplier, may hold. They are borrowed from the plan. */
GPtrArray *tl_plan_list_supplier_names (const TlPlan *plan, const TlField *field);

/* @wanted, or "@wanted 2" and so on if a supplier has that name. */
char *tl_plan_make_supplier_name (const TlPlan *plan, const char *wanted);
