#pragma once

#include "model/place/tl-place.h"

/* Lists the supplies of the placement's holdings in the order that work tries them, and counts
 * them. */
guint tl_place_list_pools (const TlPlacement *placement, const TlWorkload *workload,
                           guint *supplies);

void tl_place_runs (TlPlacement *placement, const TlWorkload *workload);

/* After the runs are placed: steady use fills what is free, and idle reserved nodes cover on-demand
 * ones. Also finds the peaks. */
void tl_place_steady (TlPlacement *placement, const TlWorkload *workload);
