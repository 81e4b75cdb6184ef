/* The forecast in words and tables. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_STATUS_VIEW (tl_status_view_get_type ())
G_DECLARE_FINAL_TYPE (TlStatusView, tl_status_view, TL, STATUS_VIEW, GtkBox)
