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

/* How fast one chip did a job that others did too. A family and a job name it together. */
typedef struct
{
  TlRecord record;
  char *family, *job;
  TlGpu gpu;
  int gpus;
  double rate; /* of one GPU, a second */
  char *unit;  /* NULL for tokens */
  char *source, *as_of;
} TlJobRate;

typedef struct
{
  TlRecord record;
  char *about;
  GPtrArray *runs, *benchmarks;
  GPtrArray *same_jobs; /* of TlJobRate */
} TlPublished;

const TlPublished *tl_published_get (void);
