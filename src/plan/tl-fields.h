/* Shorthands for the field tables of a plan. */
#pragma once

#include "plan/tl-plan.h"

#define MAX_MONEY 1e15

#define RANGE(in, from, to) .unit = (in), .min = (from), .max = (to)
#define SHARE(from, to) RANGE (TL_UNIT_SHARE, from, to)
#define MONEY(in) RANGE (in, 0, MAX_MONEY)
#define OPTIONAL(meaning) .presence = TL_OPTIONAL, .empty_label = (meaning)
#define REQUIRED(start) .presence = TL_REQUIRED, .starter = (start)

extern const TlSchema tl_spot_schema, tl_failures_schema, tl_storage_schema, tl_network_schema,
    tl_energy_schema, tl_methods_schema;
