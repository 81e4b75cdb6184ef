/* Names the selected run's model or the plan's offer, as its key says, and opens the list of
 * others. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_CHOOSER_ROW (tl_chooser_row_get_type ())
G_DECLARE_FINAL_TYPE (TlChooserRow, tl_chooser_row, TL, CHOOSER_ROW, AdwActionRow)
