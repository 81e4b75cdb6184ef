/* What goes with a cloud's provider: its rules for blocks, its spot market, and its prices for
 * storage and traffic. */
#pragma once

#include "plan/tl-plan.h"

/* Brings them into line with the provider of cloud @index. What was typed stays. What has a source
 * becomes the new provider's figure; if none is known, a rule goes, and a price or a spot market is
 * marked as an assumption. @old_provider may be NULL. */
void tl_plan_follow_provider (TlPlan *plan, guint index, const char *old_provider);
