#pragma once

#include "analysis/tl-estimate.h"
#include "base/tl-json.h"

/* Adds the members of `estimate --json` to an open object. Scripts rely on their names. */
void tl_estimate_write_json (const TlEstimate *estimate, JsonBuilder *builder);
