/* Energy and carbon. They are reported, never charged: the cloud's power is in its rent. */
#pragma once

#include "model/ledger/tl-outcome.h"

/* NAN where a GPU's rated power or a grid is not known. */
typedef struct
{
  double kwh[TL_N_SITES];
  double all_kwh, co2e_kg;
} TlFootprint;

TlFootprint tl_footprint_for (const TlPlan *plan, const TlOutcome *outcome);
