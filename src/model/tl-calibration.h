/* The efficiencies behind "typical" and "tuned", from data/calibration.json. */
#pragma once

#include "plan/tl-gpu.h"

typedef struct
{
  TlRecord record;
  char *generation; /* NULL in the last entry, which stands for all others */
  double typical, tuned;
  char *source;
  bool assumed;
} TlGenerationMfu;

/* Changes whenever a figure does. */
const char *tl_calibration_get_id (void);
const TlGenerationMfu *tl_calibration_get_mfu (const TlGpu *gpu);
