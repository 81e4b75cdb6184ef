/* One of the estimate's tables, named by its key. It hides while it has no rows. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_REPORT_VIEW (tl_report_view_get_type ())
G_DECLARE_FINAL_TYPE (TlReportView, tl_report_view, TL, REPORT_VIEW, AdwBin)
