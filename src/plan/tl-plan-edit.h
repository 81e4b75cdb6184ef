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
char *tl_plan_get_text (const TlPlan *plan, TlPlace place);

/* Gives a first value to every input that has come to apply since @before and has none. */
void tl_plan_fill_starters (TlPlan *plan, const TlPlan *before);

/* Lists, named by their key. Those that add return the new item's index. */
GPtrArray *tl_plan_get_list (const TlPlan *plan, const char *key);
const TlSchema *tl_plan_get_list_schema (const TlPlan *plan, const char *key);
bool tl_plan_can_add_item (const TlPlan *plan, const char *key);
bool tl_plan_can_remove_item (const TlPlan *plan, const char *key);
guint tl_plan_add_item (TlPlan *plan, const char *key);
guint tl_plan_duplicate_item (TlPlan *plan, const char *key, guint index);
void tl_plan_move_item (TlPlan *plan, const char *key, guint from, guint to);
void tl_plan_remove_item (TlPlan *plan, const char *key, guint index);

/* @wanted, or "@wanted 2" and so on if the list has an item of that name. */
char *tl_list_make_name (const GPtrArray *list, const char *wanted);
