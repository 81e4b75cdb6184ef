/* Published runs and benchmarks, from data/published.json. */
#pragma once

#include "plan/tl-plan.h"

/* What a source does not give is NAN, or 0 for the run's GPUs. */
typedef struct
{
  TlRecord record;
  char *family; /* those of one team or code base */
  TlGpu gpu;
  TlRun run;
  double gpu_hours; /* of a whole run */
  double tokens_per_gpu_second, mfu, peak_memory_gb;
  char *source, *as_of;
  bool unverified;
} TlPublication;

typedef struct
{
  TlRecord record;
  char *about;
  GPtrArray *runs, *benchmarks;
} TlPublished;

const TlPublished *tl_published_get (void);
