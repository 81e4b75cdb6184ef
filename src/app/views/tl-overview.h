/* The verdict, the strategies side by side, and what the chosen one pays for. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_OVERVIEW (tl_overview_get_type ())
G_DECLARE_FINAL_TYPE (TlOverview, tl_overview, TL, OVERVIEW, GtkBox)
