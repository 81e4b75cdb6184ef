#include "tracking/tl-baseline.h"

#include "base/tl-statistics.h"
#include "model/ledger/tl-cumulative.h"
#include "model/ledger/tl-periods.h"

#define STEPS_OF_WORK 60
#define STEPS_AFTER 12

static bool
is_compute (const TlEntry *entry)
{
  return tl_items[entry->item].category < TL_CATEGORY_OVERHEAD || entry->item == TL_ITEM_BUSY_POWER;
}

/* The entries of blocks, by when they end. Their tax and other shares have the same spans. */
static GHashTable *
index_blocks (const GArray *ledger)
{
  GHashTable *blocks = g_hash_table_new (g_double_hash, g_double_equal);

  TL_FOR_EACH (const TlEntry, entry, ledger)
    if (entry->item == TL_ITEM_BLOCK)
      g_hash_table_add (blocks, tl_unconst (&entry->used.to));
  return blocks;
}

static bool
is_prepaid (const TlEntry *entry, GHashTable *blocks)
{
  const bool is_for_a_block =
      entry->item == TL_ITEM_BLOCK
      || (entry->run != TL_NO_RUN && g_hash_table_contains (blocks, &entry->used.to));

  return !is_for_a_block
         && (entry->paid.from != entry->used.from || entry->paid.to != entry->used.to);
}

typedef enum
{
  USAGE,
  USAGE_AS_PAID,
  COMPUTE,
  PREPAID
} Part;

static GArray *
accumulate (const GArray *ledger, GHashTable *blocks, Part part)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (TlEntry));

  TL_FOR_EACH (const TlEntry, entry, ledger)
    if (is_prepaid (entry, blocks) == (part == PREPAID) && (part != COMPUTE || is_compute (entry)))
      g_array_append_val (entries, *entry);
  return tl_ledger_accumulate (
      entries, part == USAGE || part == COMPUTE ? TL_BASIS_EXPENSE : TL_BASIS_CASH,
      ~(tl_category_get_items (TL_CATEGORY_RESALE) | TL_ITEM_BIT (TL_ITEM_CONTINGENCY)));
}

/* GPU-hours held, weighted by their speed, stand for the work. */
static double
get_held (const TlOutcome *outcome, double until)
{
  double held = 0;

  TL_FOR_EACH (const TlUse, use, outcome->placement.uses)
    {
      const TlHardware *hardware = &outcome->workload->supplies[use->supply].hardware;

      held += use->nodes * hardware->gpus_per_node * hardware->relative_speed
              * fmax (fmin (use->to, until) - use->from, 0);
    }
  return held;
}

bool
tl_baseline_freeze (TlBaseline *baseline, const TlEstimate *estimate, GError **error)
{
  const TlPlan *plan = estimate->plan;
  const TlOutcome *outcome = tl_estimate_get_chosen (estimate);

  if (!tl_outcome_has_total (outcome)
      || tl_outcome_get_outlay (outcome) > tl_schema_find (&tl_baseline_schema, "total")->max)
    return tl_fail (error, TL_ERROR_INVALID,
                    _ ("The chosen strategy has no total to freeze. Mend its warnings first."));

  g_autoptr (GHashTable) blocks = index_blocks (outcome->ledger);
  g_autoptr (GArray) usage = accumulate (outcome->ledger, blocks, USAGE),
                     compute = accumulate (outcome->ledger, blocks, COMPUTE),
                     prepaid = accumulate (outcome->ledger, blocks, PREPAID);
  g_autoptr (GArray) paid = accumulate (outcome->ledger, blocks, USAGE_AS_PAID);
  const double finish = tl_placement_get_runs_end (&outcome->placement, estimate->workload),
               work = get_held (outcome, finish);
  const double after = fmax (tl_ledger_get_last_hours (outcome->ledger) - finish, 0);

  tl_record_clear (baseline);
  tl_record_init (&tl_baseline_schema, baseline);
  baseline->frozen = tl_date_today ();
  baseline->start = plan->start;
  baseline->strategy = g_strdup (tl_plan_strategy (plan, estimate->chosen)->name);
  baseline->total = outcome->total;
  baseline->contingency = outcome->categories[TL_CATEGORY_CONTINGENCY];
  baseline->resale = -outcome->categories[TL_CATEGORY_RESALE];
  baseline->indirect_share = plan->finance.indirect_share;
  baseline->gpu_hours = outcome->billed_gpu_hours;
  baseline->finish_hours = finish;
  for (int step = 0; step <= STEPS_OF_WORK + (after > 0 ? STEPS_AFTER : 0); step++)
    {
      TlWaypoint *point = tl_record_new (&tl_waypoint_schema);
      const double hours = step < STEPS_OF_WORK
                               ? finish * step / STEPS_OF_WORK
                               : finish + after * (step - STEPS_OF_WORK) / STEPS_AFTER;
      const double seen = hours * (1 + 1e-12); /* so that rounding misses no payment at the end */

      point->hours = hours;
      point->done_share = tl_round_to_figures (
          fmin (work > 0 ? get_held (outcome, hours) / work : (double)step / STEPS_OF_WORK, 1),
          TL_KEPT_FIGURES);
      point->usage = tl_round_to_figures (tl_line_after (usage, seen), TL_KEPT_FIGURES);
      point->compute =
          tl_round_to_figures (tl_line_after (compute, seen) * (1 + plan->finance.tax_share)
                                   * (1 + baseline->indirect_share),
                               TL_KEPT_FIGURES);
      point->prepaid = tl_round_to_figures (tl_line_after (prepaid, seen), TL_KEPT_FIGURES);
      point->ahead =
          round (fmax (tl_line_after (paid, seen) - tl_line_after (usage, seen), 0) * 100) / 100;
      g_ptr_array_add (baseline->path, point);
    }
  return true;
}
