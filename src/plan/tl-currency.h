/* The plan's currency, and what comes into it from US dollars. */
#pragma once

#include "catalogue/tl-rates.h"
#include "plan/tl-key.h"

/* Sets an input of @plan, in its currency and with the source. */
bool tl_plan_take_rate (TlPlan *plan, TlSlot slot, const TlRate *rate, GError **error);

/* Fails if dollars cannot be turned into the plan's currency. */
bool tl_plan_check_dollar (const TlPlan *plan, GError **error);

/* Changes the currency, where one of the old is worth @new_per_old of the new. With @converts every
 * amount is converted and keeps its source; without, amounts stay as they are and become the user's
 * own. @new_per_old may then be NAN. Call tl_plan_check() afterwards. */
bool tl_plan_change_currency (TlPlan *plan, const char *currency, double new_per_old, bool converts,
                              GError **error);

/* Marks an amount as converted from dollars at the plan's rate; and converts all such anew. */
void tl_source_note_dollars (TlSource *source, const TlPlan *plan);
bool tl_plan_follow_dollar (TlPlan *plan, GError **error);
