/* What the user owns or has reserved already. Each opens to the inputs named "item". */
#pragma once

#include "app/fields/tl-fold-list.h"

#define TL_TYPE_EXISTING_LIST (tl_existing_list_get_type ())
G_DECLARE_FINAL_TYPE (TlExistingList, tl_existing_list, TL, EXISTING_LIST, TlFoldList)
