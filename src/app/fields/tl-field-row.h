/* One input as a row. A template gives only its key; label, help, unit and control come from the
 * field table. It hides where the input does not apply. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_FIELD_ROW (tl_field_row_get_type ())
G_DECLARE_FINAL_TYPE (TlFieldRow, tl_field_row, TL, FIELD_ROW, AdwActionRow)

/* Opens the expanders around the row and puts the focus in its control. */
void tl_field_row_reveal (TlFieldRow *self);
