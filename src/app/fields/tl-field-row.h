/* One input as a row. A template gives only its key; label, help, unit and control come from the
 * field table. It hides where the input does not apply. With "activates-default", Enter in it
 * presses its dialog's default button. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_FIELD_ROW (tl_field_row_get_type ())
G_DECLARE_FINAL_TYPE (TlFieldRow, tl_field_row, TL, FIELD_ROW, AdwActionRow)

/* Whether its input is the one at @key, which has no "*", or lies within that. */
bool tl_field_row_is_within (TlFieldRow *self, const char *key);

/* Opens the expanders and lists around the row and puts the focus in its control. */
void tl_field_row_reveal (TlFieldRow *self);
