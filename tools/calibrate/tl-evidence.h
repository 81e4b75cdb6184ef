/* Each publication as a plan of one run, so that the fit judges the model itself. */
#pragma once

#include "model/size/tl-size.h"
#include "plan/tl-published.h"

typedef struct
{
  const TlPublication *publication;
  TlPlan *plan;
  TlSize size;
  double gpu_hours; /* as published: for the whole run, or for a benchmark's tokens */
} TlCase;

/* Arrays of TlCase. Whole runs are "typical" and have the pre-training template's failure settings.
 */
GArray *tl_evidence_of_runs (void);
GArray *tl_evidence_of_benchmarks (void);

/* The logarithm of predicted over published GPU-hours. */
double tl_case_get_miss (const TlCase *one, const TlCalibration *calibration);
