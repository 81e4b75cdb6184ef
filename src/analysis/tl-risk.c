#include "analysis/tl-risk.h"
#include "analysis/tl-reversal.h"
#include "analysis/tl-unknowns.h"
#include "base/tl-format.h"
#include "base/tl-statistics.h"
#include "base/tl-threads.h"

#define EVENTS_IN_AN_ENTRY 4 /* what a ledger entry costs to simulate, in events */
#define LONGEST_SPOT_LIFE 200
#define SHORTEST_SPOT_LIFE 0.05
#define NO_SPREAD 0.005

typedef struct
{
  const TlEstimate *estimate;
  TlTrials trials;
  const TlWorkload *variant;
  TlMix mix;
} Request;

static const struct
{
  const char *key;
  double fewest, most, events;
} grains[] = {
  [TL_COARSE] = { "coarse simulation", 20, 400, 2e6 },
  [TL_FINE] = { "fine simulation", 200, 10000, 6e7 },
};

static void *
simulate (const void *data)
{
  const Request *request = data;

  return request->variant != NULL
             ? tl_simulate (request->variant, &request->mix, 1, &request->trials)
             : tl_estimate_simulate_with (request->estimate, &request->trials);
}

static char *
describe_mix (TlMix mix)
{
  return g_strdup_printf ("%.0f %.0f %d %d %a %d", mix.owned_nodes, mix.reserved_nodes,
                          mix.reserved_months, mix.overflow, mix.max_wait_hours, mix.falls_back);
}

static void
clear_swing (void *swing)
{
  g_free (((TlSwing *)swing)->label);
  g_free (((TlSwing *)swing)->values);
}

static int
compare_swings (const void *left, const void *right)
{
  const TlSwing *a = left, *b = right;

  return tl_compare_doubles (&(double){ b->high - b->low }, &(double){ a->high - a->low });
}

static double
get_total (const TlEstimate *estimate, const TlUnknowns *unknowns)
{
  g_autoptr (TlWorkload) workload = tl_workload_new_slowed (unknowns->plan, unknowns->slowdowns);
  g_autoptr (TlOutcome) outcome =
      tl_outcome_new (workload, tl_estimate_get_chosen (estimate)->placement.mix);

  return outcome->total;
}

/* Takes @values. */
static void
add_swing (GArray *swings, const char *label, char *values, const double *totals)
{
  if (fabs (totals[1] - totals[0]) > 1e-6 * fabs (totals[0]) && isfinite (totals[0] + totals[1]))
    g_array_append_vals (swings,
                         &(TlSwing){ g_strdup (label), values, fmin (totals[0], totals[1]),
                                     fmax (totals[0], totals[1]) },
                         1);
  else
    g_free (values);
}

static const char *
money (TlScratch *s, double amount, const TlEstimate *estimate)
{
  return tl_keep (s, tl_format_money_short (amount, estimate->plan->currency));
}

guint
tl_estimate_count_trials (const TlEstimate *estimate, TlGrain grain)
{
  double events = 1;

  for (guint i = 0; i < estimate->outcomes->len; i++)
    {
      const TlOutcome *outcome = tl_estimate_outcome (estimate, i);

      for (guint j = 0; j < outcome->placement.uses->len; j++)
        {
          const TlUse *use = &g_array_index (outcome->placement.uses, TlUse, j);

          events +=
              tl_workload_survive (estimate->workload, use->run, use->capacity)->interruptions;
        }
      events += EVENTS_IN_AN_ENTRY * (double)outcome->ledger->len;
    }
  return (guint)tl_round_to_figures (CLAMP (grains[grain].events / tl_or (events, INFINITY),
                                            grains[grain].fewest, grains[grain].most),
                                     1);
}

TlSimulation *
tl_estimate_simulate_with (const TlEstimate *estimate, const TlTrials *trials)
{
  g_autofree TlMix *mixes = g_new (TlMix, estimate->outcomes->len);

  for (guint i = 0; i < estimate->outcomes->len; i++)
    mixes[i] = tl_estimate_outcome (estimate, i)->placement.mix;
  return tl_simulate (estimate->workload, mixes, estimate->outcomes->len, trials);
}

const TlSimulation *
tl_estimate_simulate (const TlEstimate *estimate, TlGrain grain, const TlTrials *how)
{
  Request request = { estimate, how != NULL ? *how : (TlTrials){ 0 } };

  request.trials.trials = tl_estimate_count_trials (estimate, grain);
  request.trials.seed = TL_USUAL_SEED;
  request.trials.inputs_are_fixed = false;
  return tl_memo_recall (estimate->memo, grains[grain].key, simulate, &request,
                         (GDestroyNotify)tl_simulation_free);
}

const TlSimulation *
tl_estimate_get_simulation (const TlEstimate *estimate)
{
  const TlSimulation *fine = tl_memo_peek (estimate->memo, grains[TL_FINE].key);

  return fine != NULL ? fine : tl_memo_peek (estimate->memo, grains[TL_COARSE].key);
}

bool
tl_estimate_is_simulated (const TlEstimate *estimate, TlGrain grain)
{
  return tl_memo_peek (estimate->memo, grains[grain].key) != NULL;
}

const TlOdds *
tl_estimate_get_odds (const TlEstimate *estimate)
{
  const TlSimulation *simulation = tl_estimate_get_simulation (estimate);

  return simulation != NULL && tl_outcome_has_total (tl_estimate_get_chosen (estimate))
             ? &simulation->odds[estimate->chosen]
             : NULL;
}

const TlOdds *
tl_estimate_find_odds (const TlEstimate *estimate, const TlWorkload *variant, const char *name,
                       TlMix mix)
{
  const TlSimulation *simulation = tl_estimate_get_simulation (estimate);
  g_autofree char *wanted = describe_mix (mix);
  g_autofree char *key = g_strconcat ("odds ", wanted, " ", name, NULL);

  if (simulation == NULL)
    return NULL;
  for (guint i = 0; i < simulation->n_mixes && variant->plan == estimate->plan; i++)
    {
      g_autofree char *known = describe_mix (simulation->odds[i].mix);

      if (g_str_equal (known, wanted))
        return &simulation->odds[i];
    }
  simulation =
      tl_memo_recall (estimate->memo, key, simulate,
                      &(Request){ estimate,
                                  { tl_estimate_count_trials (estimate, TL_COARSE), TL_USUAL_SEED },
                                  variant,
                                  mix },
                      (GDestroyNotify)tl_simulation_free);
  return simulation->odds;
}

GArray *
tl_list_swings (const TlEstimate *estimate)
{
  static const double shares[] = { 0.1, 0.9 };
  g_autoptr (TlUnknowns) unknowns = tl_unknowns_new (estimate->workload);
  const TlMix mix = tl_estimate_get_chosen (estimate)->placement.mix;
  g_autofree char *counts = describe_mix (mix), *key = g_strconcat ("events ", counts, NULL);
  const TlSimulation *events =
      tl_memo_recall (estimate->memo, key, simulate,
                      &(Request){ estimate,
                                  { tl_estimate_count_trials (estimate, TL_COARSE), TL_USUAL_SEED,
                                    .inputs_are_fixed = true },
                                  estimate->workload,
                                  mix },
                      (GDestroyNotify)tl_simulation_free);
  GArray *swings = g_array_new (FALSE, FALSE, sizeof (TlSwing));
  double totals[2];

  g_array_set_clear_func (swings, clear_swing);
  for (int side = 0; side < 2; side++)
    totals[side] = tl_spread_at (&events->odds->spreads[TL_SPREAD_COST], shares[side]);
  add_swing (swings, _ ("Faults and preemptions"), g_strdup (_ ("by chance alone")), totals);
  for (int side = 0; side < 2; side++)
    totals[side] = tl_unknowns_set_speeds (unknowns, side == 0 ? -TL_NORMAL_P90 : TL_NORMAL_P90)
                       ? get_total (estimate, unknowns)
                       : NAN;
  add_swing (swings, _ ("Efficiency"), g_strdup (_ ("as published runs scatter")), totals);
  tl_unknowns_set_speeds (unknowns, 0);
  for (guint i = 0; i < unknowns->inputs->len && !tl_is_cancelled (); i++)
    {
      const TlInput *input = &g_array_index (unknowns->inputs, TlInput, i);
      g_autoptr (TlScratch) values = tl_scratch_new ();

      for (int side = 0; side < 2; side++)
        {
          tl_unknowns_set_input (unknowns, i, shares[side]);
          totals[side] = get_total (estimate, unknowns);
          tl_keep (values,
                   tl_quantity_format (
                       tl_round_to_figures (
                           tl_field_get_number (input->place.field, input->place.record), 2),
                       input->place.field->unit, estimate->plan->currency));
        }
      tl_unknowns_set_input (unknowns, i, NAN);
      add_swing (
          swings, input->label,
          g_strdup_printf (_ ("%s to %s"), (char *)values->pdata[0], (char *)values->pdata[1]),
          totals);
    }
  g_array_sort (swings, compare_swings);
  return swings;
}

char *
tl_format_chance (double chance)
{
  if (chance < 0.005 || chance >= 0.995)
    return g_strdup (chance < 0.5 ? _ ("under 1%") : _ ("over 99%"));
  return tl_format_percent (round (100 * chance) / 100);
}

char *
tl_describe_likely_range (const TlEstimate *estimate)
{
  const TlOdds *odds = tl_estimate_get_odds (estimate);
  const double low = odds != NULL ? tl_spread_at (&odds->spreads[TL_SPREAD_COST], 0.1) : NAN,
               high = odds != NULL ? tl_spread_at (&odds->spreads[TL_SPREAD_COST], 0.9) : NAN;
  g_autoptr (TlScratch) s = tl_scratch_new ();

  if (!(high - low > NO_SPREAD * low))
    return g_strdup ("");
  return g_strdup_printf (isinf (high) ? _ ("Likely %s or more; it may never finish")
                                       : _ ("Likely %s to %s"),
                          money (s, low, estimate), money (s, high, estimate));
}

char *
tl_format_request (const TlEstimate *estimate, const TlOdds *odds)
{
  const TlPlan *plan = estimate->plan;
  const TlOutcome *outcome = tl_estimate_get_chosen (estimate);
  g_autofree char *amount =
                      tl_format_money_exactly (tl_odds_get_request (odds, plan), plan->currency),
                  *sure = tl_format_percent (plan->goals.confidence);

  return g_strdup_printf (tl_outcome_get_outlay (outcome) > outcome->total
                              ? _ ("Ask for %s, before resale, to be %s sure")
                              : _ ("Ask for %s to be %s sure"),
                          amount, sure);
}

char *
tl_describe_request (const TlEstimate *estimate)
{
  const TlPlan *plan = estimate->plan;
  const TlOdds *odds = tl_estimate_get_odds (estimate);
  const double need = odds != NULL ? tl_odds_get_need (odds, plan) : NAN;

  if (!(isfinite (need) && need > tl_estimate_get_chosen (estimate)->total * (1 + NO_SPREAD)))
    return g_strdup ("");

  g_autofree char *words = tl_format_request (estimate, odds);

  return tl_odds_get_request (odds, plan) > plan->goals.budget
             ? g_strdup_printf (_ ("%s; that is over the budget"), words)
             : g_steal_pointer (&words);
}

char *
tl_describe_largest_unknown (const TlEstimate *estimate)
{
  g_autoptr (GArray) swings = tl_list_swings (estimate);
  const TlSwing *largest = (const TlSwing *)swings->data;

  return swings->len > 0 && largest->high - largest->low > NO_SPREAD * largest->low
             ? g_strdup_printf (_ ("The largest unknown is “%s” (%s)."), largest->label,
                                largest->values)
             : g_strdup ("");
}

char *
tl_describe_contingency (const TlEstimate *estimate, const TlOdds *odds)
{
  const TlOutcome *outcome = tl_estimate_get_chosen (estimate);
  g_autoptr (TlScratch) sentences = tl_scratch_new ();
  g_autoptr (TlScratch) s = tl_scratch_new ();
  const double request = odds != NULL ? tl_odds_get_request (odds, estimate->plan) : NAN,
               outlay = tl_outcome_get_outlay (outcome);

  if (odds == NULL || !isfinite (request))
    return g_strdup ("");
  if (tl_odds_get_need (odds, estimate->plan) > outlay * (1 + 1e-6))
    tl_keep (sentences,
             g_strdup_printf (
                 outlay > outcome->total
                     ? _ ("That is a contingency of %s, or %s, on an estimated outlay of %s.")
                     : _ ("That is a contingency of %s, or %s, on the estimate of %s."),
                 money (s, request - outlay, estimate),
                 tl_keep (s, tl_format_percent (request / outlay - 1)),
                 money (s, outlay, estimate)));
  if (tl_odds_get_need (odds, estimate->plan) > estimate->plan->goals.budget * (1 + 1e-6))
    tl_keep (sentences,
             g_strdup_printf (_ ("The amount is %s more than the budget of %s."),
                              money (s, request - estimate->plan->goals.budget, estimate),
                              money (s, estimate->plan->goals.budget, estimate)));
  if (outcome->categories[TL_CATEGORY_CONTINGENCY] > 0)
    tl_keep (sentences,
             g_strdup_printf (_ ("The plan’s own contingency of %s is in both already."),
                              money (s, outcome->categories[TL_CATEGORY_CONTINGENCY], estimate)));
  if (outlay > outcome->total)
    tl_keep (sentences,
             g_strdup_printf (
                 _ ("About %s comes back when the hardware is sold; totals are net of that."),
                 money (s, outlay - outcome->total, estimate)));
  return tl_scratch_join (sentences, " ");
}

char *
tl_describe_chances (const TlEstimate *estimate)
{
  const TlPlan *plan = estimate->plan;
  const TlOdds *odds = tl_estimate_get_odds (estimate);
  g_autoptr (TlScratch) sentences = tl_scratch_new ();
  g_autoptr (TlScratch) s = tl_scratch_new ();

  if (odds == NULL)
    return g_strdup ("");
  if (!isnan (plan->goals.budget))
    tl_keep (sentences,
             g_strdup_printf (tl_estimate_get_chosen (estimate)->categories[TL_CATEGORY_RESALE] != 0
                                  ? _ ("After resale, the chance of keeping to the budget is %s.")
                                  : _ ("The chance of keeping to the budget is %s."),
                              tl_keep (s, tl_format_chance (odds->chance_within_budget))));
  if (plan->goals.deadline != TL_NO_DATE)
    tl_keep (sentences, g_strdup_printf (_ ("The chance of meeting the deadline is %s."),
                                         tl_keep (s, tl_format_chance (odds->chance_on_time))));
  if (odds->chance_of_fall_back > 0)
    tl_keep (sentences,
             g_strdup_printf (_ ("It falls back to on demand in %s of trials."),
                              tl_keep (s, tl_format_chance (odds->chance_of_fall_back))));
  if (odds->chance_cut_off > 0)
    tl_keep (sentences, g_strdup_printf (_ ("In %s of trials it never finishes."),
                                         tl_keep (s, tl_format_chance (odds->chance_cut_off))));
  return tl_scratch_join (sentences, " ");
}

char *
tl_describe_spot_margin (const TlEstimate *estimate)
{
  const char *key = "spot.mean_life_hours";
  const double now = estimate->plan->spot.mean_life_hours;
  g_autoptr (GArray) rivals = g_array_new (FALSE, FALSE, sizeof (TlMix));
  TlMix spot = tl_estimate_get_chosen (estimate)->placement.mix;

  spot.falls_back = false;

  TlMix firm = spot;

  spot.overflow = TL_OVERFLOW_SPOT;
  firm.overflow = TL_OVERFLOW_ON_DEMAND;

  g_autoptr (TlOutcome) on_spot = tl_outcome_new (estimate->workload, spot);
  g_autoptr (TlOutcome) on_demand = tl_outcome_new (estimate->workload, firm);

  if (isnan (now + estimate->plan->cloud.spot_per_gpu_hour) || !on_demand->feasible
      || (tl_outcome_has_total (on_spot) && on_spot->held_node_hours[TL_CAPACITY_SPOT] == 0))
    return g_strdup ("");
  g_array_append_val (rivals, firm);

  const double shorter =
      tl_find_tipping_point (estimate->plan, key, fmin (SHORTEST_SPOT_LIFE, now), spot, rivals);

  g_array_index (rivals, TlMix, 0) = spot;

  const double life = shorter != now
                          ? shorter
                          : tl_find_tipping_point (estimate->plan, key,
                                                   fmax (LONGEST_SPOT_LIFE, now), firm, rivals);
  g_autofree char *hours = tl_format_duration (life);

  if (isnan (life))
    return g_strdup (shorter != now
                         ? _ ("Spot beats on demand even if its nodes last only minutes.")
                         : _ ("On demand beats spot even if its nodes last for a week."));
  if (estimate->plan->goals.deadline == TL_NO_DATE)
    return g_strdup_printf (shorter != now
                                ? _ ("On demand wins once spot nodes last under %s on average.")
                                : _ ("On demand wins unless spot nodes last over %s on average."),
                            hours);
  return g_strdup_printf (
      shorter != now
          ? _ ("On demand beats plain spot, on cost or on the deadline, once spot nodes last under "
               "%s on average.")
          : _ (
              "On demand beats plain spot, on cost or on the deadline, unless spot nodes last over "
              "%s on average."),
      hours);
}
