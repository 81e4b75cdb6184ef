/* Sliders for the mix that the hybrid view draws, and a button that pins it as a strategy. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_MIX_CONTROLS (tl_mix_controls_get_type ())
G_DECLARE_FINAL_TYPE (TlMixControls, tl_mix_controls, TL, MIX_CONTROLS, GtkBox)
