/* Moves the signings of the capacity chart to other months, by dragging or with Shift and the arrow
 * keys. Page Up and Page Down go from one signing to the next. */
#pragma once

#include "app/views/tl-chart-view.h"

/* It lasts as long as @view, and does nothing while the chart there has no signings. */
void tl_signing_mover_attach (TlChartView *view);
