/* What a run holds on each GPU. */
#pragma once

#include "model/size/tl-shape.h"

typedef enum
{
  TL_MEMORY_WEIGHTS,
  TL_MEMORY_GRADIENTS,
  TL_MEMORY_OPTIMIZER,
  TL_MEMORY_ACTIVATIONS,
  TL_MEMORY_LOGITS,
  TL_MEMORY_RESERVE
} TlMemoryPart;
#define TL_N_MEMORY_PARTS (TL_MEMORY_RESERVE + 1)

/* So many values of so many bytes, spread over so many GPUs. */
typedef struct
{
  double count, bytes, gpus;
} TlMemoryTerm;

typedef struct
{
  TlSharding sharding; /* never automatic */
  TlRecompute recompute;
  TlMemoryTerm terms[TL_N_MEMORY_PARTS];
  double parts_gb[TL_N_MEMORY_PARTS];
  double states_gb, total_gb;
  double limit_gb; /* NAN if the GPU's memory is not known, and then anything fits */
  bool fits;
} TlMemory;

/* Where the run leaves it open: the least recomputation, then the least sharding, that fit. If
 * nothing fits, whatever comes nearest. */
TlMemory tl_memory_of_run (const TlRun *run, const TlShape *shape, const TlGpu *gpu);
