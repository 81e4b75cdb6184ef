#include "model/ledger/tl-outcome.h"

#include "model/ledger/tl-periods.h"
#include "model/place/tl-pool.h"

#define TRICKLE_SHARE 0.05

static const struct
{
  const TlSchema *schema;
  const char *object, *key;
} price_inputs[] = {
  [TL_CAPACITY_OWNED] = { &tl_owned_schema, "owned", "node_price" },
  [TL_CAPACITY_RESERVED] = { &tl_reservation_schema, "cloud.reservations", "per_gpu_hour" },
  [TL_CAPACITY_ON_DEMAND] = { &tl_cloud_schema, "cloud", "on_demand_per_gpu_hour" },
  [TL_CAPACITY_SPOT] = { &tl_cloud_schema, "cloud", "spot_per_gpu_hour" },
  [TL_CAPACITY_BLOCK] = { &tl_cloud_schema, "cloud", "block_per_gpu_hour" },
};

static void
need_price (TlOutcome *outcome, TlCapacity capacity, const void *record)
{
  const TlField *field = tl_schema_find (price_inputs[capacity].schema, price_inputs[capacity].key);
  const TlNeededPrice price = {
    .capacity = capacity,
    .term = capacity == TL_CAPACITY_RESERVED ? record : NULL,
    .value = record != NULL ? tl_field_get_number (field, record) : NAN,
    .source = record != NULL ? tl_field_get_source (field, record) : NULL,
  };

  g_array_append_val (outcome->prices, price);
  outcome->assumes_a_price |= price.source != NULL && price.source->assumed;
}

/* The listed term whose empty price the strategy waits for. */
static const TlReservation *
find_unpriced_term (const TlPlan *plan, int months)
{
  for (guint i = 0; i < plan->cloud.reservations->len; i++)
    if (months == 0
        || ((const TlReservation *)plan->cloud.reservations->pdata[i])->months == months)
      return plan->cloud.reservations->pdata[i];
  return NULL;
}

static void
list_prices (TlOutcome *outcome, const TlPlan *plan, const bool *used)
{
  const TlPlacement *placement = &outcome->placement;
  const TlTerm *terms = (const TlTerm *)placement->terms->data;

  if (placement->mix.owned_nodes > 0)
    need_price (outcome, TL_CAPACITY_OWNED, &plan->owned);
  if (placement->mix.reserved_nodes > 0 && placement->terms->len == 0)
    {
      /* Without the term, work spills onto capacity whose price the strategy may never need. */
      need_price (outcome, TL_CAPACITY_RESERVED,
                  find_unpriced_term (plan, placement->mix.reserved_months));
      return;
    }
  for (guint i = 0; i < placement->terms->len; i++)
    if (i == 0 || terms[i].offer != terms[i - 1].offer)
      need_price (outcome, TL_CAPACITY_RESERVED, terms[i].offer);
  for (TlCapacity capacity = TL_CAPACITY_ON_DEMAND; capacity < TL_N_CAPACITIES; capacity++)
    if (used[capacity])
      need_price (outcome, capacity, &plan->cloud);
}

static void
sum_uses (TlOutcome *outcome, const TlWorkload *workload, double *lost_node_hours, bool *used)
{
  const GArray *uses = outcome->placement.uses;

  outcome->billed_gpu_hours = 0;
  for (guint i = 0; i < uses->len; i++)
    {
      const TlUse *use = &g_array_index (uses, TlUse, i);
      const TlJob *job = &workload->jobs[use->run];
      const double node_hours = use->nodes * (use->to - use->from);

      used[use->capacity] = true;
      if (!job->size[tl_capacity_get_site (use->capacity)].memory.fits && outcome->unfit_run < 0)
        {
          outcome->unfit_run = (int)use->run;
          outcome->unfit_site = tl_capacity_get_site (use->capacity);
        }
      outcome->held_node_hours[use->capacity] += node_hours;
      lost_node_hours[use->capacity] += node_hours * use->lost_share;
      outcome->billed_gpu_hours +=
          node_hours
          * tl_site_get_gpus_per_node (workload->plan, tl_capacity_get_site (use->capacity));
      outcome->beyond_evidence |= use->capacity == TL_CAPACITY_SPOT
                                  && !tl_run_has (job->run, TL_RUN_IS_LOAD)
                                  && job->size[TL_SITE_CLOUD].nodes > TL_SPOT_EVIDENCE_NODES;
    }
}

/* Shares out what each kind of capacity cost, overhead included, by how its hours were spent. */
static void
split_cost (TlOutcome *outcome, const TlPlan *plan, const double *lost_node_hours)
{
  const TlPlacement *placement = &outcome->placement;
  double cost[TL_N_CAPACITIES] = { 0 }, paid[TL_N_CAPACITIES] = { 0 }, covered = 0, idle = 0,
         committed = 0;

  for (guint i = 0; i < outcome->ledger->len; i++)
    {
      const TlEntry *entry = &g_array_index (outcome->ledger, TlEntry, i);
      const int capacity = tl_item_get_capacity (entry->item);

      if (capacity < 0)
        outcome->other_cost += tl_entry_get_amount (entry)
                               * (entry->item == TL_ITEM_OVERHEAD    ? 0
                                  : entry->item == TL_ITEM_INSTANCES ? 1 + plan->overhead_share
                                                                     : 1);
      else
        {
          cost[capacity] += tl_entry_get_amount (entry)
                            * (capacity == TL_CAPACITY_OWNED ? 1 : 1 + plan->overhead_share);
          paid[capacity] += entry->quantity / plan->cloud.gpus_per_node;
          covered -=
              entry->item == TL_ITEM_COVERED ? entry->quantity / plan->cloud.gpus_per_node : 0;
        }
    }
  paid[TL_CAPACITY_OWNED] =
      placement->mix.owned_nodes * (placement->end_hours - placement->delivery_hours);

  const double covered_lost = covered > 0 ? covered * lost_node_hours[TL_CAPACITY_ON_DEMAND]
                                                / outcome->held_node_hours[TL_CAPACITY_ON_DEMAND]
                                          : 0;

  for (TlCapacity capacity = 0; capacity < TL_N_CAPACITIES; capacity++)
    {
      const double moved = capacity == TL_CAPACITY_RESERVED    ? 1
                           : capacity == TL_CAPACITY_ON_DEMAND ? -1
                                                               : 0;
      const double held =
          paid[capacity] > 0 ? CLAMP (
              (outcome->held_node_hours[capacity] + moved * covered) / paid[capacity], 0, 1)
                             : 0;
      const double lost =
          paid[capacity] > 0
              ? CLAMP ((lost_node_hours[capacity] + moved * covered_lost) / paid[capacity], 0, held)
              : 0;

      const double gpu_hours = fmax (paid[capacity], 0)
                               * tl_site_get_gpus_per_node (plan, tl_capacity_get_site (capacity));

      outcome->available_gpu_hours += gpu_hours;
      outcome->idle_share[capacity] = held > 1 - 1e-9 ? 0 : 1 - held;
      outcome->idle_cost += cost[capacity] * outcome->idle_share[capacity];
      outcome->lost_cost += cost[capacity] * lost;
      outcome->useful_cost += cost[capacity] * (1 - outcome->idle_share[capacity] - lost);
      if (capacity < TL_N_POOLS)
        {
          idle += outcome->idle_share[capacity] * gpu_hours;
          committed += gpu_hours;
          outcome->committed_idle_share = committed > 0 ? idle / committed : NAN;
        }
    }
}

static void
sum_ledger (TlOutcome *outcome, const TlPlan *plan)
{
  outcome->total = outcome->owned_kwh = 0;
  for (guint i = 0; i < outcome->ledger->len; i++)
    {
      const TlEntry *entry = &g_array_index (outcome->ledger, TlEntry, i);

      outcome->total += tl_entry_get_amount (entry);
      outcome->categories[tl_items[entry->item].category] += tl_entry_get_amount (entry);
      if (tl_items[entry->item].category == TL_CATEGORY_POWER)
        outcome->owned_kwh += entry->quantity;
    }
  outcome->present_cost =
      plan->finance.discount_rate == 0
          ? outcome->total
          : tl_ledger_get_present_cost (outcome->ledger, plan->start, plan->finance.discount_rate);
}

TlOutcome *
tl_outcome_new (const TlWorkload *workload, TlMix mix)
{
  TlOutcome *outcome = g_new0 (TlOutcome, 1);
  double lost_node_hours[TL_N_CAPACITIES] = { 0 };
  bool used[TL_N_CAPACITIES] = { 0 };
  bool is_priced = false;

  outcome->total = outcome->present_cost = outcome->break_even_hours = outcome->owned_kwh = NAN;
  outcome->elapsed_hours = outcome->billed_gpu_hours = outcome->interruptions = NAN;
  outcome->unfit_run = -1;
  outcome->committed_idle_share = NAN;
  outcome->prices = g_array_new (FALSE, FALSE, sizeof (TlNeededPrice));
  tl_place (&outcome->placement, workload, mix);

  if (outcome->placement.obstacle == TL_OBSTACLE_NONE)
    {
      outcome->elapsed_hours = outcome->placement.finish_hours;
      outcome->interruptions = outcome->placement.interruptions;
      outcome->on_time = outcome->elapsed_hours == 0
                         || outcome->elapsed_hours
                                <= tl_plan_get_deadline_hours (workload->plan) + TL_INSTANT_HOURS;
      sum_uses (outcome, workload, lost_node_hours, used);
      list_prices (outcome, workload->plan, used);
      is_priced = tl_outcome_get_missing_price (outcome) == NULL;
      outcome->feasible = is_priced && outcome->unfit_run < 0;
    }

  outcome->ledger = is_priced ? tl_ledger_new (workload, &outcome->placement)
                              : g_array_new (FALSE, FALSE, sizeof (TlEntry));
  if (is_priced)
    {
      sum_ledger (outcome, workload->plan);
      split_cost (outcome, workload->plan, lost_node_hours);
    }
  return outcome;
}

void
tl_outcome_free (TlOutcome *outcome)
{
  tl_placement_clear (&outcome->placement);
  g_array_unref (outcome->ledger);
  g_array_unref (outcome->prices);
  g_free (outcome);
}

double
tl_outcome_get_outlay (const TlOutcome *outcome)
{
  double outlay = outcome->total;

  for (guint i = 0; i < outcome->ledger->len; i++)
    if (g_array_index (outcome->ledger, TlEntry, i).item == TL_ITEM_FINAL_RESALE)
      outlay -= tl_entry_get_amount (&g_array_index (outcome->ledger, TlEntry, i));
  return outlay;
}

double
tl_outcome_get_overrun (const TlOutcome *outcome, const TlPlan *plan)
{
  const double overrun = outcome->total - plan->goals.budget;

  return fabs (overrun) <= 1e-12 * plan->goals.budget ? 0 : overrun;
}

double
tl_outcome_get_upfront (const TlOutcome *outcome)
{
  double sum = tl_outcome_has_total (outcome) ? 0 : NAN;

  for (guint i = 0; i < outcome->ledger->len; i++)
    if (g_array_index (outcome->ledger, TlEntry, i).paid.to == 0)
      sum += tl_entry_get_amount (&g_array_index (outcome->ledger, TlEntry, i));
  return sum;
}

double
tl_outcome_get_commitment (const TlOutcome *outcome)
{
  double sum = tl_outcome_has_total (outcome) ? 0 : NAN;

  for (guint i = 0; i < outcome->ledger->len; i++)
    {
      const TlEntry *entry = &g_array_index (outcome->ledger, TlEntry, i);

      sum += entry->item == TL_ITEM_RESERVED && entry->paid.from == 0 ? tl_entry_get_amount (entry)
                                                                      : 0;
    }
  return sum;
}

const TlNeededPrice *
tl_outcome_get_missing_price (const TlOutcome *outcome)
{
  for (guint i = 0; i < outcome->prices->len; i++)
    if (isnan (g_array_index (outcome->prices, TlNeededPrice, i).value))
      return &g_array_index (outcome->prices, TlNeededPrice, i);
  return NULL;
}

char *
tl_needed_price_get_key (const TlNeededPrice *price, const TlPlan *plan)
{
  const char *object = price_inputs[price->capacity].object,
             *key = price_inputs[price->capacity].key;
  guint index;

  if (price->capacity != TL_CAPACITY_RESERVED)
    return g_strdup_printf ("%s.%s", object, key);
  return g_ptr_array_find (plan->cloud.reservations, price->term, &index)
             ? g_strdup_printf ("%s.%u.%s", object, index, key)
             : g_strdup (object);
}

double
tl_outcome_get_spending_hours (const TlOutcome *outcome)
{
  double main_end = 0, trickle = 0;

  for (guint i = 0; i < outcome->ledger->len; i++)
    {
      const TlEntry *entry = &g_array_index (outcome->ledger, TlEntry, i);

      if (tl_item_get_capacity (entry->item) >= 0)
        main_end = fmax (main_end, entry->used.to);
    }
  for (guint i = 0; i < outcome->ledger->len; i++)
    {
      const TlEntry *entry = &g_array_index (outcome->ledger, TlEntry, i);

      if (entry->paid.to > main_end)
        trickle += tl_entry_get_amount (entry)
                   * (entry->paid.from >= main_end
                          ? 1
                          : (entry->paid.to - main_end) / (entry->paid.to - entry->paid.from));
    }
  return main_end > 0 && trickle < TRICKLE_SHARE * outcome->total
             ? main_end
             : tl_ledger_get_last_hours (outcome->ledger);
}
