#include "analysis/tl-busy-cluster.h"

#include "plan/tl-plan-check.h"

#define LOW_USE 0.25
#define NEARLY_IDLE 1e-6 /* not zero, at which reservations would not renew */

/* A total is linear in the use, so its two ends tell everything. */
typedef struct
{
  double idle, busy;
} Ends;

static Ends
evaluate_ends (const TlWorkload *idle, const TlWorkload *busy, TlMix mix)
{
  g_autoptr (TlOutcome) when_idle = tl_outcome_new (idle, mix);
  g_autoptr (TlOutcome) when_busy = tl_outcome_new (busy, mix);

  return (Ends){ when_idle->total, when_busy->total };
}

/* Narrows the range of use in which @own wins. A rival without a price narrows nothing. */
static void
face (Ends own, Ends rival, double *from, double *to)
{
  const double idle = own.idle - rival.idle, busy = own.busy - rival.busy;
  const double crossing = NEARLY_IDLE + (1 - NEARLY_IDLE) * idle / (idle - busy);

  if (idle > 0)
    *from = fmax (*from, busy > 0 ? INFINITY : crossing);
  else if (busy > 0)
    *to = fmin (*to, crossing);
}

TlCluster
tl_cluster_for (const TlEstimate *estimate)
{
  const TlPlan *plan = estimate->plan;
  double nodes = tl_place_peak_rented (estimate->workload, 0);

  /* Work that stays on-prem is never rented, but is part of the cluster all the same. */
  for (guint i = 0; i < plan->runs->len; i++)
    if (tl_plan_run (plan, i)->stays_on_prem)
      {
        nodes = fmax (nodes, tl_nodes_for (tl_place_peak_owned (estimate->workload)
                                               * tl_plan_get_owned_gpus_per_node (plan),
                                           plan->cloud.gpus_per_node));
        break;
      }

  const double gpus =
      CLAMP (nodes * plan->cloud.gpus_per_node, plan->cloud.gpus_per_node, TL_MAX_GPUS);
  return (TlCluster){ (int)gpus,
                      estimate->training_gpu_hours / (gpus * estimate->workload->horizon_hours) };
}

TlWork
tl_work_for_on_prem (const TlEstimate *estimate)
{
  if (estimate->plan->charts.on_prem_work != TL_WORK_AUTO)
    return estimate->plan->charts.on_prem_work;
  return tl_cluster_for (estimate).plan_use < LOW_USE ? TL_WORK_BUSY_CLUSTER : TL_WORK_PLAN;
}

TlWork
tl_work_for_spot (const TlEstimate *estimate)
{
  return estimate->plan->charts.spot_work == TL_WORK_BUSY_CLUSTER ? TL_WORK_BUSY_CLUSTER
                                                                  : TL_WORK_PLAN;
}

TlPlan *
tl_plan_with_busy_cluster (const TlPlan *plan, int gpus, double busy_share, int horizon_months)
{
  TlPlan *variant = tl_plan_copy (plan);
  TlRun *load = tl_record_new (&tl_run_schema);

  load->name = g_strdup (_ ("Busy cluster"));
  load->sizing = TL_SIZING_STEADY;
  load->gpus = gpus;
  load->busy_share = busy_share;
  load->interruptible = false;
  for (guint i = 0; i < plan->runs->len; i++)
    load->interruptible |= tl_plan_run (plan, i)->interruptible;
  tl_field_reset (tl_schema_find (&tl_plan_schema, "runs"), variant);
  g_ptr_array_add (variant->runs, load);
  variant->horizon_months = horizon_months;
  return variant;
}

TlPlan *
tl_plan_with_horizon (const TlPlan *plan, int horizon_months)
{
  g_autoptr (TlPlan) variant = tl_plan_copy (plan);

  variant->horizon_months = horizon_months;
  return tl_plan_check (variant, NULL) ? g_steal_pointer (&variant) : NULL;
}

double
tl_break_even_use (const TlPlan *plan, int gpus, int horizon_months, int reserved_months)
{
  g_autoptr (TlPlan) idle_plan =
      tl_plan_with_busy_cluster (plan, gpus, NEARLY_IDLE, horizon_months);
  g_autoptr (TlPlan) busy_plan = tl_plan_with_busy_cluster (plan, gpus, 1, horizon_months);
  g_autoptr (TlWorkload) idle = tl_workload_new (idle_plan);
  g_autoptr (TlWorkload) busy = tl_workload_new (busy_plan);
  const TlSize *size = busy->jobs[0].size;
  const TlMix mix = reserved_months > 0 ? (TlMix){ .reserved_nodes = size[TL_SITE_CLOUD].nodes,
                                                   .reserved_months = reserved_months }
                                        : (TlMix){ .owned_nodes = size[TL_SITE_OWNED].nodes };
  const Ends own = evaluate_ends (idle, busy, mix);
  double from = 0, to = 1;

  face (own, evaluate_ends (idle, busy, (TlMix){ 0 }), &from, &to);
  for (guint i = 0; reserved_months == 0 && i < plan->cloud.reservations->len; i++)
    face (own,
          evaluate_ends (
              idle, busy,
              (TlMix){ .reserved_nodes = size[TL_SITE_CLOUD].nodes,
                       .reserved_months =
                           ((const TlReservation *)plan->cloud.reservations->pdata[i])->months }),
          &from, &to);
  return from <= to && !isnan (own.busy) ? from : NAN;
}
