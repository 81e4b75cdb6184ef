/* Names the selected run's model, and opens the list of models. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_MODEL_ROW (tl_model_row_get_type ())
G_DECLARE_FINAL_TYPE (TlModelRow, tl_model_row, TL, MODEL_ROW, AdwActionRow)
