/* A chart with its table, Copy and Export. Its key is the chart's kind; children in a template
 * become the controls above it. */
#pragma once

#include "app/tl-view.h"

#define TL_TYPE_CHART_PANEL (tl_chart_panel_get_type ())
G_DECLARE_FINAL_TYPE (TlChartPanel, tl_chart_panel, TL, CHART_PANEL, GtkBox)
