/* Says whose prices the plan has, and opens the list of offers. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_OFFER_ROW (tl_offer_row_get_type ())
G_DECLARE_FINAL_TYPE (TlOfferRow, tl_offer_row, TL, OFFER_ROW, AdwActionRow)
