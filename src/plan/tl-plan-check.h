/* The rules that span several inputs. The model takes only plans that pass. */
#pragma once

#include "plan/tl-plan.h"

/* Gives nameless items a name and a plan without strategies its one, then checks it. The error's
 * message starts with the key at fault. */
bool tl_plan_check (TlPlan *plan, GError **error);

/* The message of such an error without its key, for showing beside the input. */
const char *tl_error_without_key (const GError *error);
