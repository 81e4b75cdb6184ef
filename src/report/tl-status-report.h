/* Tracking and price updates in words and tables. */
#pragma once

#include "base/tl-json.h"
#include "base/tl-table.h"
#include "report/tl-paper.h"
#include "tracking/tl-status.h"

/* How the forecast comes about, the overrun's parts and the alerts. */
void tl_paper_add_status (TlPaper *paper, const TlStatus *status, const TlPlan *plan);

/* The member "status", which is null without one. */
void tl_json_add_status (JsonBuilder *builder, const TlStatus *status);
