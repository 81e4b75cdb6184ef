/* The capacity chart: demand over time, who meets it, and each signing.
 *
 * Each signing is a TlPin whose id is the holding's index in the outcome's TlDecision. To drag one:
 *
 *   tl_scene_pick()               the probe under the pointer; its datum.pin is NULL or the signing
 *   tl_scene_find_pin()           the probe of a holding, for the keyboard
 *   tl_chart_capacity_month_at()  the month under the pointer
 *   tl_chart_lay_out_selection()  the highlight, where the pin is or at a month's hours
 */
#pragma once

#include "analysis/tl-occupancy.h"
#include "charts/tl-charts.h"
#include "plot/tl-scene.h"

/* The whole month of the plan whose start is nearest to @pixel_x, within the horizon. */
int tl_chart_capacity_month_at (const TlScene *scene, const TlPlan *plan, double pixel_x);

/* The plot and its notes, without the signings. */
void tl_chart_capacity_add_plot (TlChart *chart, const TlOutcome *outcome,
                                 const TlOccupancy *occupancy);
