#include "advice/tl-phrases.h"

#include "base/tl-format.h"

char *
tl_outcome_describe (const TlOutcome *outcome, const TlPlan *plan)
{
  /* By what is owned and reserved, then by how the rest is rented: not at all, or as TlOverflow. */
  static const char *const phrases[4][4] = {
    { N_ ("Rent on demand"), N_ ("Rent on demand"), N_ ("Use spot"), N_ ("Book capacity blocks") },
    { N_ ("Buy %s"), N_ ("Buy %s and rent the rest"), N_ ("Buy %s and use spot for the rest"),
      N_ ("Buy %s and book blocks for the rest") },
    { N_ ("Reserve %s"), N_ ("Reserve %s and rent the rest"),
      N_ ("Reserve %s and use spot for the rest"), N_ ("Reserve %s and book blocks for the rest") },
    { N_ ("Buy %s and reserve %s"), N_ ("Buy %s, reserve %s and rent the rest"),
      N_ ("Buy %s, reserve %s and use spot for the rest"),
      N_ ("Buy %s, reserve %s and book blocks for the rest") },
  };
  const TlMix *mix = &outcome->placement.mix;
  const double *held = outcome->held_node_hours;
  const bool stated =
      !tl_outcome_has_total (outcome) && mix->owned_nodes + mix->reserved_nodes == 0;
  const int rest = stated                       ? 1 + (int)mix->overflow
                   : held[TL_CAPACITY_SPOT] > 0 ? 2
                   : held[TL_CAPACITY_BLOCK] > 0
                       ? 3
                       : held[TL_CAPACITY_ON_DEMAND] > 0 && tl_outcome_has_total (outcome);
  g_autofree char *owned =
      tl_format_gpus (mix->owned_nodes * tl_plan_get_owned_gpus_per_node (plan));
  g_autofree char *reserved = tl_format_gpus (mix->reserved_nodes * plan->cloud.gpus_per_node);

  g_autofree char *phrase =
      g_strdup_printf (_ (phrases[(mix->owned_nodes > 0) + 2 * (mix->reserved_nodes > 0)][rest]),
                       mix->owned_nodes > 0 ? owned : reserved, reserved);

  return rest == 2 && outcome->placement.fell_back
             ? g_strdup_printf (_ ("%s, falling back to on demand"), phrase)
             : g_steal_pointer (&phrase);
}

char *
tl_outcome_describe_finish (const TlOutcome *outcome, const TlPlan *plan, TlDateStyle style)
{
  if (isnan (outcome->elapsed_hours))
    return g_strdup ("–");
  return outcome->elapsed_hours == 0
             ? g_strdup (_ ("Ongoing"))
             : tl_date_format (tl_date_ending_at (plan->start, outcome->elapsed_hours), style);
}

char *
tl_outcome_describe_slack (const TlOutcome *outcome, const TlPlan *plan)
{
  const double hours = fabs (tl_plan_get_deadline_hours (plan) - outcome->elapsed_hours);

  if (!(hours >= 2 * TL_HOURS_PER_DAY && hours < TL_HOURS_PER_YEAR))
    return tl_format_duration (hours);
  return tl_format_duration (
      TL_HOURS_PER_DAY
      * MAX (ABS (plan->goals.deadline - tl_date_ending_at (plan->start, outcome->elapsed_hours)),
             1));
}

char *
tl_status_describe (const TlStatus *status, const char *currency)
{
  g_autofree char *amount = tl_format_money (status->forecast, currency),
                  *forecast = status->baseline.resale > 0
                                  ? g_strdup_printf (_ ("%s after resale"), amount)
                                  : g_strdup (amount),
                  *gap = tl_format_money (fabs (status->forecast - status->budget), currency);

  if (fabs (status->forecast - status->budget) <= 1e-9 * status->budget)
    return g_strdup_printf (_ ("This plan is heading for %s, as budgeted"), forecast);
  return g_strdup_printf (tl_status_is_over_budget (status)
                              ? _ ("This plan is heading for %s, %s over budget")
                              : _ ("This plan is heading for %s, %s under budget"),
                          forecast, gap);
}
