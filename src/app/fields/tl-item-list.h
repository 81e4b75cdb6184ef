/* The runs, strategies or terms of a plan. The selected one is what the rows with "*" in their key
 * edit. With the style class "picker" it only selects, and hides while there is just one. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_ITEM_LIST (tl_item_list_get_type ())
G_DECLARE_FINAL_TYPE (TlItemList, tl_item_list, TL, ITEM_LIST, AdwPreferencesGroup)
