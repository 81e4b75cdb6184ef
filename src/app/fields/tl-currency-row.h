/* Names the plan's currency. Changing it offers to convert every amount. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_CURRENCY_ROW (tl_currency_row_get_type ())
G_DECLARE_FINAL_TYPE (TlCurrencyRow, tl_currency_row, TL, CURRENCY_ROW, AdwActionRow)
