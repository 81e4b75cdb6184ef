/* Energy and carbon. They are reported, never charged: the cloud's power is in its rent. */
#pragma once

#include "model/ledger/tl-outcome.h"

/* NAN where a GPU's rated power or a grid is not known. */
typedef struct
{
  double cloud_kwh, all_kwh, co2e_kg;
} TlFootprint;

TlFootprint tl_footprint_for (const TlOutcome *outcome);
