/* A chart with its table, Copy and Export. Its "kinds" name the chart, or several to switch
 * between. Of its children in a template, results go below it, and controls above. A plain box goes
 * above it too, and shows only with the kinds that its name lists. With "is-inset" it leaves
 * scrolling to its page. */
#pragma once

#include "app/document/tl-view.h"
#include "charts/tl-charts.h"

#define TL_TYPE_CHART_PANEL (tl_chart_panel_get_type ())
G_DECLARE_FINAL_TYPE (TlChartPanel, tl_chart_panel, TL, CHART_PANEL, GtkBox)

const TlChartKind *tl_chart_panel_get_kind (TlChartPanel *self);
