#include "plan/tl-plan.h"
#include "base/tl-format.h"

/* Every list item that has a name keeps it right after its TlRecord. */
typedef struct
{
  TlRecord record;
  char *name;
} NamedItem;

G_STATIC_ASSERT (offsetof (TlRun, name) == offsetof (NamedItem, name));
G_STATIC_ASSERT (offsetof (TlStrategy, name) == offsetof (NamedItem, name));
G_STATIC_ASSERT (offsetof (TlCost, name) == offsetof (NamedItem, name));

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
  return g_atomic_rc_box_acquire ((TlPlan *)plan);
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
tl_plan_has_sizing (const TlPlan *plan, TlSizing sizing)
{
  for (guint i = 0; i < plan->runs->len; i++)
    if (tl_plan_run (plan, i)->sizing == sizing)
      return true;
  return false;
}

int
tl_list_find_name (const GPtrArray *list, const char *name)
{
  for (guint i = 0; name != NULL && i < list->len; i++)
    if (g_strcmp0 (tl_item_get_name (list->pdata[i]), name) == 0)
      return (int)i;
  return -1;
}

const char *
tl_item_get_name (const void *item)
{
  return *(char *const *)((const char *)item + offsetof (NamedItem, name));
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

double
tl_plan_get_relative_speed (const TlPlan *plan)
{
  const double ratio = tl_gpu_get_peak_tflops (tl_plan_get_owned_gpu (plan), TL_PRECISION_AUTO)
                       / tl_gpu_get_peak_tflops (&plan->cloud.gpu, TL_PRECISION_AUTO);

  return tl_or (plan->owned.relative_speed, tl_or (ratio, 1));
}

const TlReservation *
tl_plan_find_term (const TlPlan *plan, int months)
{
  const TlReservation *found = NULL;

  for (guint i = 0; i < plan->cloud.reservations->len; i++)
    {
      const TlReservation *term = plan->cloud.reservations->pdata[i];

      if (!isnan (term->per_gpu_hour) && (months == 0 || term->months == months)
          && (found == NULL || term->months < found->months))
        found = term;
    }
  return found;
}

bool
tl_run_repeats_by_calendar (const TlRun *run)
{
  return run->every_months > 0 || !isnan (run->every_days);
}

double
tl_run_get_ready_hours (const TlRun *run, TlDate start, double first_hours, int index)
{
  if (run->every_months == 0)
    return first_hours + index * tl_or (run->every_days, 0) * TL_HOURS_PER_DAY;

  const TlDate first = tl_date_at (start, first_hours);
  return first_hours + tl_date_months_to_hours (first, (double)index * run->every_months);
}

int
tl_run_count_copies (const TlRun *run, const TlPlan *plan, double first_hours)
{
  const double last_hours = tl_plan_get_horizon_hours (plan) - 1e-6;
  int count = 0;

  if (tl_run_is_ongoing (run))
    return 0;
  if (run->count > 0 || !tl_run_repeats_by_calendar (run))
    return MAX (run->count, 1);
  if (run->every_months == 0)
    return (int)CLAMP (ceil ((last_hours - first_hours) / (run->every_days * TL_HOURS_PER_DAY)), 0,
                       TL_MAX_COPIES + 1);
  while (tl_run_get_ready_hours (run, plan->start, first_hours, count) < last_hours)
    count++;
  return count;
}

bool
tl_run_freezes_weights (const TlRun *run)
{
  return run->method == TL_METHOD_LORA || run->method == TL_METHOD_QLORA;
}

void
tl_run_forget_model (TlRun *run)
{
  g_clear_pointer (&run->model, g_free);
  run->active_parameters = NAN;
  run->layers = run->hidden_size = run->attention_heads = run->vocabulary = 0;
}

char *
tl_run_describe_repeat (const TlRun *run)
{
  return run->every_months > 0 ? tl_format_months (run->every_months)
         : run->every_days > 0 ? tl_format_duration (run->every_days * TL_HOURS_PER_DAY)
                               : NULL;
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

double
tl_run_get_serving_gpus (const TlRun *run)
{
  return run->requests_per_day * run->tokens_per_request / (TL_HOURS_PER_DAY * 3600)
         / run->served_tokens_per_second * (1 + run->headroom_share);
}

void
tl_run_drop_pilot (TlRun *run)
{
  if (run->efficiency.word == TL_EFFICIENCY_PILOT)
    run->efficiency.word = TL_EFFICIENCY_TYPICAL;
}
