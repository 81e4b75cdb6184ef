#include "plan/tl-plan.h"

TlPlan *
tl_plan_new (void)
{
  TlPlan *plan = g_atomic_rc_box_new (TlPlan);

  tl_record_init (&tl_plan_schema, plan);
  return plan;
}

TlPlan *
tl_plan_copy (const TlPlan *plan)
{
  TlPlan *copy = g_atomic_rc_box_new (TlPlan);

  tl_record_copy_to (plan, copy);
  return copy;
}

TlPlan *
tl_plan_ref (const TlPlan *plan)
{
  return g_atomic_rc_box_acquire (tl_unconst (plan));
}

void
tl_plan_unref (TlPlan *plan)
{
  g_atomic_rc_box_release_full (plan, tl_record_clear);
}

const char *
tl_plan_get_title (const TlPlan *plan)
{
  return plan->name != NULL ? plan->name : _ ("Untitled plan");
}

guint
tl_plan_get_chosen (const TlPlan *plan)
{
  const int index = tl_list_find_name (plan->strategies, plan->chosen);

  return (guint)MAX (index, 0);
}

double
tl_plan_get_horizon_hours (const TlPlan *plan)
{
  return tl_date_months_to_hours (plan->start, plan->horizon_months);
}

double
tl_plan_get_deadline_hours (const TlPlan *plan)
{
  return plan->goals.deadline == TL_NO_DATE
             ? INFINITY
             : (plan->goals.deadline + 1 - plan->start) * TL_HOURS_PER_DAY;
}

bool
tl_plan_has_run_with (const TlPlan *plan, TlRunTraits traits)
{
  TL_FOR_EACH_ITEM (const TlRun, run, plan->runs)
    if (tl_run_has (run, traits))
      return true;
  return false;
}

const TlGpu *
tl_plan_get_owned_gpu (const TlPlan *plan)
{
  return tl_gpu_is_given (&plan->owned.gpu) ? &plan->owned.gpu : &plan->cloud.gpu;
}

int
tl_plan_get_owned_gpus_per_node (const TlPlan *plan)
{
  return plan->owned.gpus_per_node > 0 ? plan->owned.gpus_per_node : plan->cloud.gpus_per_node;
}

guint
tl_plan_get_baseline (const TlPlan *plan)
{
  const int index = tl_list_find_name (plan->strategies, plan->finance.baseline);

  return (guint)MAX (index, 0);
}

double
tl_plan_get_dollar (const TlPlan *plan)
{
  return g_str_equal (plan->currency, "USD") ? 1 : plan->currency_per_usd;
}
