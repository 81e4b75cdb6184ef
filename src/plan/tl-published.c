#include "plan/tl-published.h"

#include "catalogue/tl-catalogue.h"
#include "schema/tl-record-json.h"

#define FIGURE(member) TL_REAL (TlPublication, member), .presence = TL_OPTIONAL, .max = 1e12

/* clang-format off */
static const TlField publication_fields[] = {
  { TL_TEXT (TlPublication, family) },
  { TL_RECORD (TlPublication, gpu, tl_gpu_schema) },
  { TL_RECORD (TlPublication, run, tl_run_schema) },
  { FIGURE (gpu_hours) }, { FIGURE (tokens_per_gpu_second) }, { FIGURE (mfu) }, { FIGURE (peak_memory_gb) },
  { TL_TEXT (TlPublication, source) },
  { TL_TEXT (TlPublication, as_of) },
  { TL_FLAG (TlPublication, unverified) },
  { 0 },
};
static const TlSchema publication_schema = { .size = sizeof (TlPublication), .fields = publication_fields };

static const TlField job_rate_fields[] = {
  { TL_TEXT (TlJobRate, family) },
  { TL_TEXT (TlJobRate, job) },
  { TL_RECORD (TlJobRate, gpu, tl_gpu_schema) },
  { TL_WHOLE (TlJobRate, gpus), .max = 1e6 },
  { TL_REAL (TlJobRate, rate), .max = 1e12 },
  { TL_TEXT (TlJobRate, unit) },
  { TL_TEXT (TlJobRate, source) },
  { TL_TEXT (TlJobRate, as_of) },
  { 0 },
};
static const TlSchema job_rate_schema = { .size = sizeof (TlJobRate), .fields = job_rate_fields };

static const TlField fields[] = {
  { TL_TEXT (TlPublished, about) },
  { TL_LIST (TlPublished, runs, publication_schema) },
  { TL_LIST (TlPublished, benchmarks, publication_schema) },
  { TL_LIST (TlPublished, same_jobs, job_rate_schema) },
  { 0 },
};
static const TlSchema schema = { .size = sizeof (TlPublished), .fields = fields };
/* clang-format on */

const TlPublished *
tl_published_get (void)
{
  static void *published;

  if (g_once_init_enter (&published))
    {
      void *read = tl_builtin_read (&schema, "published.json");

      if (!tl_catalogue_complete_gpus (tl_catalogue_get_builtin (), read, NULL))
        g_error ("published.json names a GPU that the catalogue lacks");
      g_once_init_leave (&published, read);
    }
  return published;
}
