/* Edits to a plan that is not shared. Each keeps what depends on it in step: a renamed run is still
 * waited for, and another GPU no longer claims an offer's prices. Call tl_plan_check() afterwards.
 */
#pragma once

#include "catalogue/tl-catalogue.h"
#include "plan/tl-key.h"

/* As the text of a GPU: hardware that the user describes, or one machine with none. */
#define TL_OTHER_HARDWARE "other"
#define TL_CPU_INSTANCE "cpu"

/* Sets an input from text. Off screen the text may be JSON, and errors start with the key. */
bool tl_plan_set (TlPlan *plan, const TlCatalogue *catalogue, const char *key, const char *text,
                  bool on_screen, GError **error);

/* The input as the window shows it, and reads it back: cloud prices may be per node there. */
char *tl_plan_get_text (const TlPlan *plan, TlSlot slot);
