/* The inputs that have a low-to-high range, and a list from which to add one. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_RANGE_LIST (tl_range_list_get_type ())
G_DECLARE_FINAL_TYPE (TlRangeList, tl_range_list, TL, RANGE_LIST, AdwPreferencesGroup)
