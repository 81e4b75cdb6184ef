#include "advice/tl-phrases.h"

#include "base/tl-format.h"

/* "A", "A and b", or "A, b and c". */
static char *
join_clauses (TlScratch *clauses)
{
  g_autofree char *last = g_ptr_array_steal_index (clauses, clauses->len - 1);
  g_autofree char *others = tl_scratch_join (clauses, ", ");
  /* Translators: joins the last clause of a list, as in "buy 64 GPUs and rent the rest" */
  g_autofree char *all =
      clauses->len > 0 ? g_strdup_printf (_ ("%s and %s"), others, last) : g_strdup (last);
  g_autofree char *initial = g_utf8_strup (all, g_utf8_next_char (all) - all);

  return g_strconcat (initial, g_utf8_next_char (all), NULL);
}

char *
tl_outcome_describe (const TlOutcome *outcome)
{
  static const struct
  {
    const char *alone, *beside;
  } rents[] = {
    [TL_OVERFLOW_ON_DEMAND] = { N_ ("rent on demand"), N_ ("rent the rest") },
    [TL_OVERFLOW_SPOT] = { N_ ("use spot"), N_ ("use spot for the rest") },
    [TL_OVERFLOW_BLOCK] = { N_ ("book capacity blocks"), N_ ("book blocks for the rest") },
  };
  const TlDecision *decision = &outcome->placement.decision;
  const double *held = outcome->held_gpu_hours;
  g_autoptr (TlScratch) clauses = tl_scratch_new ();

  for (const TlHolding *holding = decision->holdings;
       holding < decision->holdings + decision->n_holdings; holding++)
    {
      const TlSupply *supply = &outcome->workload->supplies[holding->supply];
      g_autofree char *gpus = tl_format_gpus (holding->nodes * supply->hardware.gpus_per_node);

      if (holding->nodes > 0)
        tl_keep (clauses,
                 g_strdup_printf (supply->system != NULL ? _ ("buy %s") : _ ("reserve %s"), gpus));
    }

  /* Without a total, what it would rent is not known, only how. */
  const TlOverflow way = !tl_outcome_has_total (outcome) && clauses->len == 0 ? decision->overflow
                         : held[TL_CAPACITY_SPOT] > 0                         ? TL_OVERFLOW_SPOT
                         : held[TL_CAPACITY_BLOCK] > 0                        ? TL_OVERFLOW_BLOCK
                                                       : TL_OVERFLOW_ON_DEMAND;

  if (clauses->len == 0 || way != TL_OVERFLOW_ON_DEMAND
      || (held[TL_CAPACITY_ON_DEMAND] > 0 && tl_outcome_has_total (outcome)))
    tl_keep (clauses, g_strdup (_ (clauses->len == 0 ? rents[way].alone : rents[way].beside)));

  g_autofree char *phrase = join_clauses (clauses);

  return way == TL_OVERFLOW_SPOT && outcome->placement.fell_back
             ? g_strdup_printf (_ ("%s, falling back to on demand"), phrase)
             : g_steal_pointer (&phrase);
}

char *
tl_outcome_describe_finish (const TlOutcome *outcome, TlDateStyle style)
{
  if (isnan (outcome->elapsed_hours))
    return g_strdup ("–");
  return outcome->elapsed_hours == 0
             ? g_strdup (_ ("Ongoing"))
             : tl_date_format (tl_date_ending_at (outcome->plan->start, outcome->elapsed_hours),
                               style);
}

char *
tl_outcome_describe_slack (const TlOutcome *outcome)
{
  const double hours = fabs (tl_plan_get_deadline_hours (outcome->plan) - outcome->elapsed_hours);

  if (!(hours >= 2 * TL_HOURS_PER_DAY && hours < TL_HOURS_PER_YEAR))
    return tl_format_duration (hours);
  return tl_format_duration (
      TL_HOURS_PER_DAY
      * MAX (ABS (outcome->plan->goals.deadline
                  - tl_date_ending_at (outcome->plan->start, outcome->elapsed_hours)),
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
