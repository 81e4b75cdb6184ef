#include "model/size/tl-calibration.h"

#include "schema/tl-record-json.h"

#define COST(member) TL_REAL (TlCalibration, member), .max = 100, .always_saved = true

/* clang-format off */
static const TlField generation_fields[] = {
  { TL_TEXT (TlGenerationMfu, generation) },
  { TL_REAL (TlGenerationMfu, typical), .max = 1 },
  { TL_REAL (TlGenerationMfu, tuned), .max = 1 },
  { TL_WHOLE (TlGenerationMfu, runs), .max = 1e6, .always_saved = true },
  { TL_WHOLE (TlGenerationMfu, benchmarks), .max = 1e6, .always_saved = true },
  { 0 },
};
const TlSchema tl_generation_mfu_schema = { .size = sizeof (TlGenerationMfu), .fields = generation_fields };

static const TlField fields[] = {
  { TL_TEXT (TlCalibration, id) },
  { TL_TEXT (TlCalibration, about) },
  { COST (matrix_share) }, { COST (recompute_cost) }, { COST (quantised_cost) }, { COST (offload_cost) },
  { COST (experts_cost) }, { COST (small_cost) }, { COST (scaling_cost) },
  { COST (typical_size_exponent) },
  { COST (typical_under) },
  { COST (typical_over) },
  { COST (tuned_under) },
  { COST (tuned_over) },
  { COST (shared_scatter) },
  { COST (ethernet_cost) }, { COST (nvme_cost) }, { COST (selective_cost) },
  { COST (pilot_scatter) },
  { COST (no_evidence_widening) },
  { TL_LIST (TlCalibration, generations, tl_generation_mfu_schema) },
  { 0 },
};
const TlSchema tl_calibration_schema = { .size = sizeof (TlCalibration), .fields = fields };
/* clang-format on */

const TlCalibration *
tl_calibration_get (void)
{
  static void *calibration;

  return tl_builtin_record (&calibration, &tl_calibration_schema, "calibration.json");
}

const TlGenerationMfu *
tl_calibration_find_mfu (const TlCalibration *calibration, const TlGpu *gpu)
{
  const GPtrArray *generations = calibration->generations;
  guint i = 0;

  while (
      i + 1 < generations->len
      && g_strcmp0 (((const TlGenerationMfu *)generations->pdata[i])->generation, gpu->generation)
             != 0)
    i++;
  return generations->pdata[i];
}
