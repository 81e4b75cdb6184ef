/* The ratios between chips that a plan's measured work rests on, where the plan does not give them.
 */
#pragma once

#include "model/place/tl-workload.h"

typedef struct
{
  const TlSupply *supply; /* the first that has the GPU */
  const TlGpu *measured;
  TlSpeedRatio ratio;
} TlChipRatio;

/* TlChipRatio, one for each pair of chips, by supply. */
GArray *tl_chip_ratios_list (const TlWorkload *workload);

/* "Speed of the B200 against the H100" */
char *tl_chip_ratio_get_label (const TlChipRatio *chips);
char *tl_chip_ratio_describe_source (const TlChipRatio *chips);
