/* What the parts of a plot's layout share. */
#pragma once

#include "plot/tl-layout.h"

typedef struct
{
  TlScene *scene;
  const TlChart *chart;
  const TlPlot *plot;
  TlAxis x, y;
  TlBox area;
  GPtrArray *tops; /* each series as drawn: an area's line is stacked on those before it */
} TlPlotLayout;

TlPoint tl_plot_project (const TlPlotLayout *layout, double x, double y);

/* In tl-layout-tiles.c. The key stands at the right, and takes its width off the area. */
void tl_lay_out_key (TlPlotLayout *layout);
void tl_lay_out_tiles (const TlPlotLayout *layout);
void tl_lay_out_captions (const TlPlotLayout *layout);

/* In tl-layout-ends.c. Measuring takes the labels' width off the area. */
#define TL_END_LABEL_GAP 14
GArray *tl_plot_measure_end_labels (TlPlotLayout *layout);
void tl_plot_draw_end_labels (const TlPlotLayout *layout, GArray *labels);

/* In tl-layout-landmarks.c. All are drawn before any @labels, so that these keep clear of them. */
void tl_plot_draw_landmarks (const TlPlotLayout *layout, bool labels);
