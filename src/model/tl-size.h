/* Size: how much work a run is, and how fast it goes on one site's hardware. */
#pragma once

#include "plan/tl-plan.h"

typedef enum
{
  TL_SITE_CLOUD,
  TL_SITE_OWNED
} TlSite;
#define TL_N_SITES (TL_SITE_OWNED + 1)

/* One copy. What a run's sizing does not say is NAN. */
typedef struct
{
  double flop;
  double work_hours; /* before failures and rollbacks; NAN for steady use */
  double mfu;
  TlPrecision precision;
  double nodes;
} TlSize;

TlSize tl_size_run (const TlPlan *plan, const TlRun *run, TlSite site);

const TlGpu *tl_site_get_gpu (const TlPlan *plan, TlSite site);
int tl_site_get_gpus_per_node (const TlPlan *plan, TlSite site);

/* The whole nodes that hold @gpus, forgiving the last bits of a division. */
double tl_nodes_for (double gpus, double gpus_per_node);
