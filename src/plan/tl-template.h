/* The plans that every new plan starts from. They are ordinary plan files in data/templates. */
#pragma once

#include "plan/tl-plan.h"

typedef struct
{
  const char *id, *title, *question;
} TlTemplate;

extern const TlTemplate tl_templates[]; /* ends with an empty one */

/* The plan starts on the first of the month after @today, and its deadline moves with it. */
TlPlan *tl_template_load (const char *id, TlDate today, GError **error);
