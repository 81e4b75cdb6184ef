/* The list of the plan at its key. The selected item is what the rows with "*" in their key edit.
 * With "only-picks" it only selects, and hides while there is just one. With "imports", items are
 * added from files. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_ITEM_LIST (tl_item_list_get_type ())
G_DECLARE_FINAL_TYPE (TlItemList, tl_item_list, TL, ITEM_LIST, AdwPreferencesGroup)
