/* The ledger as a running total. */
#pragma once

#include "base/tl-line.h"
#include "model/ledger/tl-ledger.h"

/* A set of TlItem. */
typedef guint64 TlItems;
#define TL_ITEM_BIT(item) ((TlItems)1 << (item))
#define TL_ALL_ITEMS (~(TlItems)0)

TlItems tl_category_get_items (TlCategory category);

/* A line of hours against money, from (0, 0) to the last of the @items. */
GArray *tl_ledger_accumulate (const GArray *ledger, TlBasis basis, TlItems items);
