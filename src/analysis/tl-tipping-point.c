#include "analysis/tl-tipping-point.h"

#include "plan/tl-key.h"

#define HALVINGS 14

static bool
is_reversed (const TlPlan *plan, const char *key, double value, const TlDecision *winner,
             const GArray *rivals, GCancellable *cancellable)
{
  g_autoptr (TlPlan) variant = tl_plan_copy (plan);
  TlSlot slot;

  if (!tl_plan_find (variant, key, &slot, NULL))
    g_return_val_if_reached (false);
  tl_field_put_number (slot.field, tl_slot_open (slot, variant), value);

  g_autoptr (TlWorkload) workload = tl_workload_new (variant);
  g_autoptr (TlOutcome) own = tl_outcome_new (workload, winner);

  for (guint i = 0; i < rivals->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_autoptr (TlOutcome) rival =
          tl_outcome_new (workload, &g_array_index (rivals, TlDecision, i));

      if (rival->feasible && (rival->on_time || !own->on_time)
          && (!(rival->net_present_cost >= own->net_present_cost)
              || (rival->on_time && !own->on_time)))
        return true;
    }
  return false;
}

double
tl_tipping_point_find (const TlPlan *plan, const char *key, double limit, const TlDecision *winner,
                       const GArray *rivals, GCancellable *cancellable)
{
  TlSlot slot;
  double holds =
      tl_plan_find (plan, key, &slot, NULL) ? tl_field_get_number (slot.field, slot.record) : NAN;

  if (isnan (holds + limit))
    return NAN;
  if (is_reversed (plan, key, holds, winner, rivals, cancellable))
    return holds;
  if (!is_reversed (plan, key, limit, winner, rivals, cancellable))
    return NAN;
  for (int i = 0; i < HALVINGS && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const double middle = (holds + limit) / 2;

      if (is_reversed (plan, key, middle, winner, rivals, cancellable))
        limit = middle;
      else
        holds = middle;
    }
  return (holds + limit) / 2;
}
