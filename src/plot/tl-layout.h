/* From a chart and a size to a scene. */
#pragma once

#include "plot/tl-scene.h"

typedef enum
{
  TL_FRAME_FULL,
  TL_FRAME_BARE, /* the picture alone, for a glance */
} TlFrame;

TlScene *tl_chart_lay_out (const TlChart *chart, double width, double height, double text_scale,
                           TlFrame frame);

/* A second scene to paint over @scene, with the values at one of its probes. */
TlScene *tl_chart_lay_out_reading (const TlChart *chart, const TlScene *scene, guint probe);

/* A height at which nothing has to be left out. */
double tl_chart_get_natural_height (const TlChart *chart, double width, double text_scale);

/* The panels. */
void tl_lay_out_plot (TlScene *scene, const TlChart *chart, TlBox box, TlFrame frame);
void tl_lay_out_bars (TlScene *scene, const TlChart *chart, TlBox box, TlFrame frame);
double tl_bars_get_natural_height (const TlBars *bars, bool stacked_labels, double text_scale);

/* Puts a heading at the top of @box, and takes its height off. */
void tl_lay_out_heading (TlScene *scene, const char *heading, TlBox *box);
