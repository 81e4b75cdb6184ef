/* What goes wrong with hardware, and what is done about it. */
#pragma once

#include "schema/tl-field.h"

typedef enum
{
  TL_FAULTS_NONE,
  TL_FAULTS_BUFFER,
  TL_FAULTS_MODELLED
} TlFaults;
typedef enum
{
  TL_CHECKPOINT_BEST
} TlCheckpointWord;

typedef struct
{
  TlRecord record;
  TlFaults hardware;
  double buffer_share, gpu_mtbf_hours;
  TlEither checkpoint_minutes;
  double save_minutes, restart_minutes, rollback_share;
  double write_gb_per_second, engineer_hours, engineer_per_hour;
} TlFailures;

extern const TlSchema tl_failures_schema;
