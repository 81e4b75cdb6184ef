/* Paints a chart, and reads its values under the pointer or by the arrow keys. */
#pragma once

#include "app/document/tl-view.h"
#include "charts/tl-charts.h"
#include "export/tl-chart-export.h"
#include "plot/tl-layout.h"

#define TL_TYPE_CHART_VIEW (tl_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (TlChartView, tl_chart_view, TL, CHART_VIEW, GtkDrawingArea)

/* The view builds its chart from each new estimate, and then emits "built". */
void tl_chart_view_set_kind (TlChartView *self, const TlChartKind *kind, TlFrame frame);
const TlChartKind *tl_chart_view_get_kind (TlChartView *self);

const TlChart *tl_chart_view_get_chart (TlChartView *self); /* NULL before the first */

/* For what moves the pins. The scene is NULL until a new chart is painted. */
TlDocument *tl_chart_view_get_document (TlChartView *self);
const TlScene *tl_chart_view_get_scene (TlChartView *self);
bool tl_chart_view_has_pins (TlChartView *self);
const TlPin *tl_chart_view_get_read_pin (TlChartView *self); /* NULL if none is being read */
/* Marks the pin of that id, or with -1 none, at @x on the axis. */
void tl_chart_view_highlight (TlChartView *self, int pin, double x);

/* Puts a picture of any chart on the clipboard, and says so. */
bool tl_chart_view_copy (TlDocument *document, const TlChart *chart, const TlChartStyle *style);

/* Does what a click on that probe of its scene does. */
void tl_chart_view_pick (TlChartView *self, int probe);
