#include "advice/tl-reversal.h"
#include "analysis/tl-busy-cluster.h"
#include "analysis/tl-search.h"
#include "analysis/tl-tipping-point.h"
#include "base/tl-format.h"
#include "base/tl-statistics.h"
#include "plan/tl-key.h"

#define LONGEST_SPOT_LIFE 200
#define SHORTEST_SPOT_LIFE 0.05
#define NEAR_FACTOR 1.5
#define STEEPEST_CHANGE 0.6 /* a year, in either direction */
#define CHANGE_KEY "cloud.price_change_per_year"

typedef struct
{
  const TlEstimate *estimate;
  const TlPlan *plan;
  const TlOutcome *best;
  TlBusyCluster cluster;
  TlScratch *s;
} Case;

static const char *
percent (const Case *at, double share)
{
  return tl_keep (at->s, tl_format_percent (round (100 * fabs (share)) / 100));
}

/* The plan's dependable strategies on the other side of buying, and the best that there are. */
static GArray *
list_rivals (const Case *at, bool own)
{
  GArray *rivals = g_array_new (FALSE, FALSE, sizeof (TlDecision));
  TlDecision decision = at->best->placement.decision;

  TL_FOR_EACH_ITEM (const TlOutcome, outcome, at->estimate->outcomes)
    if ((outcome->owned.nodes > 0) == own && !outcome->beyond_evidence)
      g_array_append_val (rivals, outcome->placement.decision);
  if (!own)
    {

      /* Falling rents call for other terms and counts. */
      for (int step = 0; step <= 2; step++)
        {
          g_autoptr (TlPlan) variant = tl_plan_copy (at->plan);

          variant->cloud.price_change_per_year =
              step == 0 ? at->plan->cloud.price_change_per_year : -STEEPEST_CHANGE * step / 2;

          g_autoptr (TlWorkload) workload = tl_workload_new (variant);

          tl_decision_set_mix (&decision, (TlMix){ 0 });
          decision = tl_search_mix (workload, &decision, TL_NUMBER, TL_NODES_BEST,
                                    at->estimate->cancellable);
          g_array_append_val (rivals, decision);
        }
      return rivals;
    }

  const TlHardware *owned = &at->estimate->workload->supplies[TL_FIRST_SYSTEM].hardware;

  tl_decision_set_mix (
      &decision, (TlMix){ ceil (at->cluster.gpus / owned->relative_speed / owned->gpus_per_node) });
  g_array_append_val (rivals, decision);
  return rivals;
}

/* The rents with which buying wins, given the yearly change at which it starts to. */
static const char *
describe_rents (const Case *at, double change, bool owns)
{
  if (!owns && at->plan->cloud.price_change_per_year < -0.005 && fabs (change) < 0.005)
    return _ ("rents stop falling");
  if (change > 0)
    return tl_keep (
        at->s, g_strdup_printf (_ ("rents rise by more than %s a year"), percent (at, change)));
  return tl_keep (at->s,
                  g_strdup_printf (_ ("rents fall by less than %s a year"), percent (at, change)));
}

static char *
describe_buying (const Case *at, const GArray *rivals)
{
  const bool owns = at->best->owned.nodes > 0;
  const int months = owns ? at->plan->horizon_months : tl_plan_get_owning_months (at->plan);
  const double use = tl_break_even_use (at->plan, at->cluster, months, 0);

  const double change =
      tl_tipping_point_find (at->plan, CHANGE_KEY, owns ? -STEEPEST_CHANGE : STEEPEST_CHANGE,
                             &at->best->placement.decision, rivals, at->estimate->cancellable);
  const char *span = tl_keep (at->s, tl_format_months (months));
  const char *gpus = tl_keep (at->s, tl_format_gpus (at->cluster.gpus));
  const double own_use = fmin (at->cluster.plan_use, 1) * at->plan->horizon_months / months;
  const char *plan_use = own_use < 0.01 ? _ ("under 1%") : percent (at, own_use);

  if (change == at->plan->cloud.price_change_per_year)
    return g_strdup (owns ? _ ("Renting would cost less than any strategy listed: add a best mix.")
                          : _ ("Buying would cost less than any strategy listed: add a best mix."));
  if (owns && !(use < own_use))
    return isnan (change) ? NULL
                          : g_strdup_printf (_ ("Buying wins only while %s."),
                                             describe_rents (at, change, owns));
  if (isnan (use) && isnan (change))
    return g_strdup_printf (_ ("Buying does not win at any use over %s."), span);
  if (isnan (use))
    return g_strdup_printf (_ ("Buying wins only if %s."), describe_rents (at, change, owns));
  if (!owns
      && own_use > use) /* by a flat load's reckoning it would win, but this work is not one */
    return isnan (change)
               ? NULL
               : g_strdup_printf (_ ("Buying wins only if %s."), describe_rents (at, change, owns));
  if (isnan (change))
    return g_strdup_printf (_ ("Buying %s wins only above %s use over %s (this plan: %s)."), gpus,
                            percent (at, use), span, plan_use);
  return g_strdup_printf (
      owns ? _ ("Buying %s wins only above %s use over %s (this plan: %s), and while %s.")
           : _ ("Buying %s wins only above %s use over %s (this plan: %s), or if %s."),
      gpus, percent (at, use), span, plan_use, describe_rents (at, change, owns));
}

static char *
describe_reserving (const Case *at)
{
  const TlMix mix = tl_decision_get_mix (&at->best->placement.decision);
  const TlReservation *term = tl_cloud_find_term (&at->plan->cloud, mix.reserved_months);
  const int gpus =
      mix.reserved_nodes > 0 ? (int)fmin (at->best->reserved.gpus, TL_MAX_GPUS) : at->cluster.gpus;
  const double use =
      term != NULL ? tl_break_even_use (at->plan, (TlBusyCluster){ gpus, .pair = at->cluster.pair },
                                        term->months, term->months)
                   : NAN;

  if (term == NULL || !(use > 0))
    return NULL;
  if (mix.reserved_nodes == 0)
    return g_strdup_printf (_ ("Reserving for %s pays only above %s use."),
                            tl_keep (at->s, tl_format_months (term->months)), percent (at, use));
  return g_strdup_printf (_ ("The reservation pays only above %s use (this plan: %s)."),
                          percent (at, use),
                          percent (at, 1 - at->best->idle_share[TL_CAPACITY_RESERVED]));
}

static char *
describe_overflow (const Case *at)
{
  const bool spot = at->best->held_gpu_hours[TL_CAPACITY_SPOT] > 0;
  const TlCloud *cloud = &at->plan->cloud;
  const double now = spot ? cloud->spot_per_gpu_hour : cloud->block_per_gpu_hour;
  g_autoptr (GArray) rivals = g_array_new (FALSE, FALSE, sizeof (TlDecision));
  TlDecision decision = at->best->placement.decision;

  for (decision.overflow = TL_OVERFLOW_ON_DEMAND;
       decision.overflow <= (spot ? TL_OVERFLOW_BLOCK : TL_OVERFLOW_ON_DEMAND);
       decision.overflow += TL_OVERFLOW_BLOCK)
    g_array_append_val (rivals, decision);

  const double price = tl_tipping_point_find (
      at->plan, spot ? "cloud.spot_per_gpu_hour" : "cloud.block_per_gpu_hour",
      2 * cloud->on_demand_per_gpu_hour, &at->best->placement.decision, rivals,
      at->estimate->cancellable);

  if (!(price > now))
    return NULL;
  return g_strdup_printf (
      spot ? _ ("Spot stops paying above %s a GPU-hour (now %s).")
           : _ ("Blocks stop paying above %s a GPU-hour (now %s)."),
      tl_keep (at->s, tl_format_price (tl_round_to_figures (price, 3), at->plan->currency)),
      tl_keep (at->s, tl_format_price (tl_round_to_figures (now, 3), at->plan->currency)));
}

static void
keep_any (TlScratch *sentences, char *sentence)
{
  if (sentence != NULL)
    tl_keep (sentences, sentence);
}

/* Where the verdict on buying turns with one input, if that lies within a @factor of its value. */
static const char *
find_turn (const Case *at, const GArray *rivals, const char *key, double factor, const char **now)
{
  TlSlot slot;

  if (!tl_plan_find (at->plan, key, &slot, NULL))
    g_return_val_if_reached (NULL);

  const double value = tl_field_get_number (slot.field, slot.record);
  const double turn =
      tl_tipping_point_find (at->plan, key, fmin (value * factor, slot.field->max),
                             &at->best->placement.decision, rivals, at->estimate->cancellable);
  const double amounts[] = { value, turn };
  const char *texts[2];

  if (isnan (turn) || turn == value)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    texts[i] = slot.field->unit == TL_UNIT_SHARE
                   ? percent (at, amounts[i])
                   : tl_keep (at->s, (slot.field->unit == TL_UNIT_MONEY
                                          ? tl_format_money_short
                                          : tl_format_price) (amounts[i], at->plan->currency));
  *now = texts[0];
  return texts[1];
}

/* The quotes that a verdict on buying rests on, where one that is near would turn it. */
static void
add_near_quotes (const Case *at, const GArray *rivals, TlScratch *sentences)
{
  const bool owns = at->best->owned.nodes > 0;
  const GPtrArray *terms = at->plan->cloud.reservations;
  const char *now = NULL, *turn = find_turn (at, rivals, "owned.node_price",
                                             owns ? NEAR_FACTOR : 1 / NEAR_FACTOR, &now);

  if (turn != NULL && g_str_equal (turn, now))
    {
      tl_keep (
          sentences,
          g_strdup (_ ("Buying and renting are level: a small change in any quote turns it.")));
      return;
    }
  if (turn != NULL)
    tl_keep (sentences,
             g_strdup_printf (owns ? _ ("Renting wins if a node costs over %s (now %s).")
                                   : _ ("Buying wins if a node costs under %s (now %s)."),
                              turn, now));
  for (guint i = terms->len; owns && i-- > 0;)
    {
      const char *key = tl_keep (at->s, g_strdup_printf ("cloud.reservations.%u.per_gpu_hour", i));

      turn = find_turn (at, rivals, key, 1 / NEAR_FACTOR, &now);
      if (turn == NULL || g_str_equal (turn, now))
        continue;
      tl_keep (
          sentences,
          g_strdup_printf (
              _ ("Reserving for %s wins under %s a GPU-hour (now %s)."),
              tl_keep (at->s, tl_format_months (((const TlReservation *)terms->pdata[i])->months)),
              turn, now));
      break;
    }
  turn = owns ? find_turn (at, rivals, "owned.value_loss_per_year", INFINITY, &now) : NULL;
  if (turn != NULL && !g_str_equal (turn, now))
    tl_keep (sentences,
             g_strdup_printf (
                 _ ("Renting wins if the hardware loses over %s of its value a year (now %s)."),
                 turn, now));
}

char *
tl_reversal_describe_spot_price (const TlEstimate *estimate)
{
  g_autoptr (TlScratch) s = tl_scratch_new ();
  TlDecision decision = tl_estimate_get_chosen (estimate)->placement.decision;

  decision.overflow = TL_OVERFLOW_SPOT;

  g_autoptr (TlOutcome) on_spot = tl_outcome_new (estimate->workload, &decision);

  return on_spot->feasible && on_spot->held_gpu_hours[TL_CAPACITY_SPOT] > 0
             ? describe_overflow (&(Case){ estimate, estimate->plan, on_spot, .s = s })
             : NULL;
}

char *
tl_reversal_describe (const TlEstimate *estimate)
{
  g_autoptr (TlScratch) sentences = tl_scratch_new ();
  g_autoptr (TlScratch) s = tl_scratch_new ();

  if (estimate->recommended < 0)
    return g_strdup ("");

  const Case at = { estimate, estimate->plan,
                    tl_estimate_outcome (estimate, (guint)estimate->recommended),
                    tl_busy_cluster_at_stake (estimate), s };

  /* The nearest reversal comes first: that of what the strategy stakes most on. */
  if (at.best->owned.nodes == 0
      && at.best->held_gpu_hours[TL_CAPACITY_SPOT] + at.best->held_gpu_hours[TL_CAPACITY_BLOCK] > 0)
    keep_any (sentences, describe_overflow (&at));
  else if (at.best->owned.nodes == 0)
    keep_any (sentences, describe_reserving (&at));
  if (!isnan (at.plan->owned.node_price))
    {
      g_autoptr (GArray) rivals = list_rivals (&at, at.best->owned.nodes == 0);

      add_near_quotes (&at, rivals, sentences);
      keep_any (sentences, describe_buying (&at, rivals));
    }
  if (at.best->owned.nodes > 0 && at.best->reserved.nodes > 0)
    keep_any (sentences, describe_reserving (&at));
  return tl_scratch_join (sentences, " ");
}

char *
tl_reversal_describe_spot_life (const TlEstimate *estimate)
{
  const char *key = "spot.mean_life_hours";
  const double now = estimate->plan->spot.mean_life_hours;
  g_autoptr (GArray) rivals = g_array_new (FALSE, FALSE, sizeof (TlDecision));
  TlDecision spot = tl_estimate_get_chosen (estimate)->placement.decision;

  spot.falls_back = false;

  TlDecision firm = spot;

  spot.overflow = TL_OVERFLOW_SPOT;
  firm.overflow = TL_OVERFLOW_ON_DEMAND;

  g_autoptr (TlOutcome) on_spot = tl_outcome_new (estimate->workload, &spot);
  g_autoptr (TlOutcome) on_demand = tl_outcome_new (estimate->workload, &firm);

  if (isnan (now + estimate->plan->cloud.spot_per_gpu_hour) || !on_demand->feasible
      || (tl_outcome_has_total (on_spot) && on_spot->held_gpu_hours[TL_CAPACITY_SPOT] == 0))
    return g_strdup ("");
  g_array_append_val (rivals, firm);

  const double shorter = tl_tipping_point_find (estimate->plan, key, fmin (SHORTEST_SPOT_LIFE, now),
                                                &spot, rivals, estimate->cancellable);

  g_array_index (rivals, TlDecision, 0) = spot;

  const double life =
      shorter != now ? shorter
                     : tl_tipping_point_find (estimate->plan, key, fmax (LONGEST_SPOT_LIFE, now),
                                              &firm, rivals, estimate->cancellable);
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
