/* The plan file. */
#pragma once

#include "catalogue/tl-catalogue.h"
#include "plan/tl-plan.h"

/* Reads a plan without tl_plan_check(), for a caller that edits it first. */
TlPlan *tl_plan_parse_unchecked (GBytes *contents, const TlCatalogue *catalogue, GError **error);
TlPlan *tl_plan_parse (GBytes *contents, const TlCatalogue *catalogue, GError **error);
char *tl_plan_print (const TlPlan *plan);

/* Errors start with the file's name. */
TlPlan *tl_plan_load (const char *path, const TlCatalogue *catalogue, GError **error);
bool tl_plan_save (const TlPlan *plan, const char *path, GError **error);
