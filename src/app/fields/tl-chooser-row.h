/* Names a choice that is no single input, and has a button to change it. Its key says which: the
 * selected run's model, the selected cloud's offer, or the date of a strategy's count. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_CHOOSER_ROW (tl_chooser_row_get_type ())
G_DECLARE_FINAL_TYPE (TlChooserRow, tl_chooser_row, TL, CHOOSER_ROW, AdwActionRow)
