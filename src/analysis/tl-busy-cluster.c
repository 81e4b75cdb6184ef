#include "analysis/tl-busy-cluster.h"

#include "plan/tl-plan-check.h"

#define LOW_USE 0.25
#define NEARLY_IDLE 1e-6 /* not zero, at which reservations would not renew */

#define SHORTEST_WRITE_OFF 24
#define USUAL_WRITE_OFF 36

static void
add_line (GArray *lines, const TlWorkload *idle, const TlWorkload *busy, TlMix mix)
{
  g_autoptr (TlOutcome) when_idle = tl_outcome_new_for_mix (idle, NULL, mix);
  g_autoptr (TlOutcome) when_busy = tl_outcome_new_for_mix (busy, NULL, mix);
  const double slope =
      (when_busy->net_present_cost - when_idle->net_present_cost) / (1 - NEARLY_IDLE);
  const TlUseLine line = { mix, when_busy->net_present_cost - slope, slope };

  if (!isnan (slope))
    g_array_append_val (lines, line);
}

TlBusyCluster
tl_busy_cluster_at_peak (const TlEstimate *estimate)
{
  const TlPlan *plan = estimate->plan;
  double nodes = tl_place_peak (estimate->workload, TL_FIRST_CLOUD, NULL);

  /* Work that stays on-prem is never rented, but is part of the cluster all the same. */
  TL_FOR_EACH_ITEM (const TlRun, run, plan->runs)
    if (run->stays_on_prem)
      {
        nodes = fmax (nodes, tl_nodes_for (tl_place_peak (estimate->workload, TL_FIRST_SYSTEM, NULL)
                                               * tl_plan_get_owned_gpus_per_node (plan),
                                           plan->cloud.gpus_per_node));
        break;
      }

  const double gpus =
      CLAMP (nodes * plan->cloud.gpus_per_node, plan->cloud.gpus_per_node, TL_MAX_GPUS);
  return (TlBusyCluster){ (int)gpus, estimate->training_gpu_hours
                                         / (gpus * estimate->workload->horizon_hours) };
}

TlComparedWork
tl_busy_cluster_or_plan_for_on_prem (const TlEstimate *estimate)
{
  if (estimate->plan->charts.on_prem_work != TL_COMPARE_AUTO)
    return estimate->plan->charts.on_prem_work;
  return tl_busy_cluster_at_peak (estimate).plan_use < LOW_USE ? TL_COMPARE_BUSY_CLUSTER
                                                               : TL_COMPARE_PLAN;
}

TlComparedWork
tl_busy_cluster_or_plan_for_spot (const TlEstimate *estimate)
{
  return estimate->plan->charts.spot_work == TL_COMPARE_BUSY_CLUSTER ? TL_COMPARE_BUSY_CLUSTER
                                                                     : TL_COMPARE_PLAN;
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
  TL_FOR_EACH_ITEM (const TlRun, run, plan->runs)
    load->interruptible |= run->interruptible;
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

int
tl_plan_get_owning_months (const TlPlan *plan)
{
  return plan->horizon_months < SHORTEST_WRITE_OFF ? USUAL_WRITE_OFF : plan->horizon_months;
}

GArray *
tl_busy_cluster_list_lines (const TlPlan *plan, int gpus, int horizon_months)
{
  g_autoptr (TlPlan) idle_plan =
      tl_plan_with_busy_cluster (plan, gpus, NEARLY_IDLE, horizon_months);
  g_autoptr (TlPlan) busy_plan = tl_plan_with_busy_cluster (plan, gpus, 1, horizon_months);
  g_autoptr (TlWorkload) idle = tl_workload_new (idle_plan);
  g_autoptr (TlWorkload) busy = tl_workload_new (busy_plan);

  GArray *lines = g_array_new (FALSE, FALSE, sizeof (TlUseLine));

  add_line (lines, idle, busy, (TlMix){ 0 });
  TL_FOR_EACH_ITEM (const TlReservation, term, plan->cloud.reservations)
    add_line (
        lines, idle, busy,
        (TlMix){ .reserved_nodes = busy->jobs[0].size.nodes, .reserved_months = term->months });
  add_line (lines, idle, busy,
            (TlMix){ .owned_nodes = tl_workload_get_size (busy, 0, TL_FIRST_SYSTEM)->nodes });
  return lines;
}

double
tl_use_lines_get_break_even (const GArray *lines, guint index)
{
  const TlUseLine *own = &g_array_index (lines, TlUseLine, index);
  double from = 0, to = 1;

  TL_FOR_EACH (const TlUseLine, rival, lines)
    {
      const double idle = own->fixed - rival->fixed, busy = idle + own->slope - rival->slope;

      if (own->mix.owned_nodes == 0 && rival->mix.owned_nodes + rival->mix.reserved_nodes > 0)
        continue;
      if (idle > 0)
        from = fmax (from, busy > 0 ? INFINITY : idle / (idle - busy));
      else if (busy > 0)
        to = fmin (to, idle / (idle - busy));
    }
  return from <= to ? from : NAN;
}

double
tl_break_even_use (const TlPlan *plan, int gpus, int horizon_months, int reserved_months)
{
  g_autoptr (GArray) lines = tl_busy_cluster_list_lines (plan, gpus, horizon_months);

  for (guint i = 1; i < lines->len; i++)
    if (g_array_index (lines, TlUseLine, i).mix.reserved_months == reserved_months)
      return tl_use_lines_get_break_even (lines, i);
  return NAN;
}

TlBusyCluster
tl_busy_cluster_at_stake (const TlEstimate *estimate)
{
  const TlOutcome *best = estimate->recommended >= 0
                              ? tl_estimate_outcome (estimate, (guint)estimate->recommended)
                              : NULL;

  if (best == NULL || isnan (best->committed_idle_share))
    return tl_busy_cluster_at_peak (estimate);

  const bool owns = best->owned.nodes > 0;
  const double gpus =
      owns
          ? best->owned.gpus * estimate->workload->supplies[TL_FIRST_SYSTEM].hardware.relative_speed
          : best->reserved.gpus;

  return (TlBusyCluster){ (int)CLAMP (floor (gpus + 1e-9), 1, TL_MAX_GPUS),
                          1 - best->idle_share[owns ? TL_CAPACITY_OWNED : TL_CAPACITY_RESERVED] };
}
