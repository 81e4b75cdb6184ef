/* A choice as linked buttons, for the controls above a chart. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_FIELD_TOGGLES (tl_field_toggles_get_type ())
G_DECLARE_FINAL_TYPE (TlFieldToggles, tl_field_toggles, TL, FIELD_TOGGLES, GtkBox)
