/* The values of a chart in words. */
#pragma once

#include "plot/tl-chart.h"

char *tl_measure_format (TlMeasure measure, double value, const TlChart *chart, bool brief);
