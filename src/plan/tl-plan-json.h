/* The plan file. */
#pragma once

#include "plan/tl-plan.h"

/* Reads a plan without tl_plan_check(), for a caller that edits it first. */
TlPlan *tl_plan_parse_unchecked (GBytes *contents, GError **error);
TlPlan *tl_plan_parse (GBytes *contents, GError **error);
char *tl_plan_print (const TlPlan *plan);

/* Errors start with the file's name. */
TlPlan *tl_plan_load (const char *path, GError **error);
bool tl_plan_save (const TlPlan *plan, const char *path, GError **error);
