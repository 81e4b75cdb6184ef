/* Plain structs as the items of a GListStore. An item borrows its value, and emits "changed" when
 * it is given another, so that its row can stay. */
#pragma once

#include "app/widgets/tl-widget.h"

#define TL_TYPE_VALUES_ITEM (tl_values_item_get_type ())
G_DECLARE_FINAL_TYPE (TlValuesItem, tl_values_item, TL, VALUES_ITEM, GObject)

const void *tl_values_item_get (TlValuesItem *item);

/* A new store that fills @box, and belongs to it. */
GListStore *tl_values_bind (GtkListBox *box, GtkListBoxCreateWidgetFunc make_row, void *data);

/* Makes every item anew. */
void tl_values_replace (GListStore *store, void *const *values, guint count);
/* Keeps the items up to the first whose value has another @identity; if that is NULL, all it can.
 */
void tl_values_update (GListStore *store, void *const *values, guint count,
                       char *(*identity) (const void *value));
