/* The reservation terms or price steps at its key. Each opens to the inputs named "item". */
#pragma once

#include "app/fields/tl-fold-list.h"

#define TL_TYPE_PRICE_LIST (tl_price_list_get_type ())
G_DECLARE_FINAL_TYPE (TlPriceList, tl_price_list, TL, PRICE_LIST, TlFoldList)
