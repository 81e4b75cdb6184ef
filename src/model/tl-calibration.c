#include "model/tl-calibration.h"

#include "plan/tl-record-json.h"

typedef struct
{
  TlRecord record;
  char *id, *about;
  GPtrArray *generations;
} Calibration;

/* clang-format off */
static const TlField generation_fields[] = {
  { TL_TEXT (TlGenerationMfu, generation) },
  { TL_REAL (TlGenerationMfu, typical), .max = 1 },
  { TL_REAL (TlGenerationMfu, tuned), .max = 1 },
  { TL_TEXT (TlGenerationMfu, source) },
  { TL_FLAG (TlGenerationMfu, assumed) },
  { 0 },
};
static const TlSchema generation_schema = { .size = sizeof (TlGenerationMfu), .fields = generation_fields };
static const TlField fields[] = {
  { TL_TEXT (Calibration, id) },
  { TL_TEXT (Calibration, about) },
  { TL_LIST (Calibration, generations, generation_schema) },
  { 0 },
};
static const TlSchema schema = { .size = sizeof (Calibration), .fields = fields };
/* clang-format on */

static const Calibration *
get_calibration (void)
{
  static Calibration calibration;
  static gsize loaded;

  if (g_once_init_enter (&loaded))
    {
      tl_record_init (&schema, &calibration);
      tl_record_read_builtin (&schema, &calibration, "calibration.json");
      g_once_init_leave (&loaded, 1);
    }
  return &calibration;
}

const char *
tl_calibration_get_id (void)
{
  return get_calibration ()->id;
}

const TlGenerationMfu *
tl_calibration_get_mfu (const TlGpu *gpu)
{
  const GPtrArray *generations = get_calibration ()->generations;
  guint i = 0;

  while (
      i + 1 < generations->len
      && g_strcmp0 (((const TlGenerationMfu *)generations->pdata[i])->generation, gpu->generation)
             != 0)
    i++;
  return generations->pdata[i];
}
