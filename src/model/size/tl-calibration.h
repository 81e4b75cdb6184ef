/* The constants behind "typical" and "tuned". `./run calibrate` derives data/calibration.json from
 * data/published.json. A cost is the share of time that something adds. */
#pragma once

#include "catalogue/tl-gpu.h"

/* The MFU of a dense model on one node, in 16 bits, with nothing recomputed, before its size
 * counts. */
typedef struct
{
  TlRecord record;
  char *generation; /* NULL in the last entry, which stands for all others */
  double typical, tuned;
  int runs, benchmarks; /* behind each; with none it is carried over from other generations */
} TlGenerationMfu;

typedef struct
{
  TlRecord record;
  char *id; /* changes whenever a figure does */
  char *about;
  GPtrArray *generations;

  double matrix_share; /* of the time, which shrinks or grows with the precision's peak */
  double recompute_cost, quantised_cost, offload_cost;
  double experts_cost, small_cost; /* the second at a billion parameters */
  double scaling_cost;             /* for each doubling of the nodes */
  double typical_size_exponent;    /* of the active parameters, against ten billion */

  /* The scatter of the logarithm of hours, below and above the prediction, as standard deviations.
   */
  double typical_under, typical_over, tuned_under, tuned_over;
  double shared_scatter; /* the share of its variance that one team's runs have in common */

  /* Assumptions: nothing published bears on them. */
  double ethernet_cost, nvme_cost, selective_cost;
  double pilot_scatter, no_evidence_widening;
} TlCalibration;

extern const TlSchema tl_calibration_schema, tl_generation_mfu_schema;

const TlCalibration *tl_calibration_get (void);
const TlGenerationMfu *tl_calibration_find_mfu (const TlCalibration *calibration, const TlGpu *gpu);
