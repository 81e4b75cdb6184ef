/* The share of a GPU's peak that a run sized by its model reaches. */
#pragma once

#include "catalogue/tl-calibration.h"
#include "model/resolve/tl-supply.h"
#include "model/size/tl-memory.h"

typedef enum
{
  TL_FACTOR_PRECISION,
  TL_FACTOR_RECOMPUTE,
  TL_FACTOR_QUANTISED,
  TL_FACTOR_OFFLOAD,
  TL_FACTOR_EXPERTS,
  TL_FACTOR_SMALL,
  TL_FACTOR_ATTENTION,
  TL_FACTOR_PIPELINE,
  TL_FACTOR_SCALING,
  TL_FACTOR_OTHER_GPU,
  TL_FACTOR_CEILING,
} TlFactor;
#define TL_N_FACTORS (TL_FACTOR_CEILING + 1)

/* The MFU is the base times every factor. */
typedef struct
{
  double base, factors[TL_N_FACTORS], mfu;
  bool lacks_evidence; /* nothing of its kind was published on this hardware */
} TlSpeed;

/* A pilot ran on @measured_on. */
TlSpeed tl_speed_of_run (const TlCalibration *calibration, const TlRun *run,
                         const TlHardware *hardware, const TlHardware *measured_on,
                         const TlShape *shape, TlRecompute recompute);

/* Micro-batches that each GPU works through for one step; NAN without a batch size. */
double tl_run_get_accumulation (const TlRun *run);
