/* Which item of each list is selected, and so what a "*" in a key stands for. "clouds.*" and
 * "systems.*" count the first cloud and the first system as item 0, although a plan keeps those two
 * apart. */
#pragma once

#include "plan/tl-key.h"

typedef struct TlSelection TlSelection;

TlSelection *tl_selection_new (void);
void tl_selection_free (TlSelection *self);
void tl_selection_clear (TlSelection *self);

/* @plan may be NULL. */
char *tl_selection_expand (const TlSelection *self, const TlPlan *plan, const char *key);

/* @list has no "*". */
guint tl_selection_get (const TlSelection *self, const TlPlan *plan, const char *list);
void tl_selection_set (TlSelection *self, const char *list, guint index);

/* Selects each item that @key lies in. */
void tl_selection_follow (TlSelection *self, const char *key);
