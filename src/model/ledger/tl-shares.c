#include "model/ledger/tl-shares.h"

/* One supply's held nodes. Hours are node-hours. */
typedef struct
{
  double cost, hours;
  double covered_hours, covered_cost; /* of on-demand nodes that idle ones paid for */
  double on_demand_hours;
} Pool;

static double
count_hours (const TlUse *use)
{
  return use->nodes * (use->to - use->from);
}

static void
share_pools (TlShares *shares, const TlOutcome *outcome, Pool *pools)
{
  const TlPlacement *placement = &outcome->placement;

  TL_FOR_EACH (const TlTerm, term, placement->terms)
    pools[term->supply].hours +=
        term->nodes
        * fmax (
            (term->capacity == TL_CAPACITY_OWNED ? fmin (term->to, placement->end_hours) : term->to)
                - term->from,
            0);
  TL_FOR_EACH (const TlUse, use, placement->covered)
    pools[use->supply].covered_hours += count_hours (use);
  TL_FOR_EACH (const TlUse, use, placement->uses)
    if (use->capacity == TL_CAPACITY_ON_DEMAND && outcome->workload->jobs[use->run].copies > 0)
      pools[use->supply].on_demand_hours += count_hours (use);
  TL_FOR_EACH (const TlUse, use, placement->uses)
    {
      const Pool *pool = &pools[use->supply];
      const double hourly = pool->hours > 0 ? pool->cost / pool->hours : 0;

      if (use->capacity <= TL_CAPACITY_RESERVED)
        shares->runs[use->run] += count_hours (use) * hourly;
      else if (use->capacity == TL_CAPACITY_ON_DEMAND && pool->covered_hours > 0
               && outcome->workload->jobs[use->run].copies > 0)
        shares->runs[use->run] += count_hours (use) / pool->on_demand_hours
                                  * (pool->covered_hours * hourly + pool->covered_cost);
    }
}

TlShares
tl_shares_of (const TlOutcome *outcome)
{
  const guint n_runs = outcome->workload->n_jobs;
  TlShares shares = { .runs = g_new0 (double, n_runs), .shared = outcome->total };
  Pool pools[TL_MAX_SUPPLIES] = { 0 };

  TL_FOR_EACH (const TlEntry, entry, outcome->ledger)
    {
      const double amount = tl_entry_get_amount (entry);
      const int capacity = tl_item_get_capacity (entry->item);

      *(entry->supply != TL_NO_SUPPLY ? &shares.supplies[entry->supply] : &shares.no_supply) +=
          amount;
      if (entry->run != TL_NO_RUN)
        shares.runs[entry->run] += amount;
      else if (capacity >= 0)
        {
          const TlFinance *finance = &outcome->plan->finance;
          const TlCategory category = tl_items[entry->item].category;

          /* What is held bears the shares that come on top, as rent does. */
          const double markup =
              category == TL_CATEGORY_RESALE
                  ? 1
                  : (1 + (capacity == TL_CAPACITY_OWNED ? 0 : outcome->plan->overhead_share))
                        * (1 + (tl_category_is_taxed (category) ? finance->tax_share : 0))
                        * (1 + finance->indirect_share) * (1 + finance->contingency_share);

          *(entry->item == TL_ITEM_COVERED ? &pools[entry->supply].covered_cost
                                           : &pools[entry->supply].cost) += amount * markup;
        }
    }
  share_pools (&shares, outcome, pools);
  for (guint i = 0; i < n_runs; i++)
    {
      shares.runs[i] = tl_outcome_has_total (outcome) ? shares.runs[i] : NAN;
      shares.shared -= shares.runs[i];
    }
  if (fabs (shares.shared) < 1e-12 * fabs (outcome->total))
    shares.shared = 0;
  return shares;
}

void
tl_shares_clear (TlShares *shares)
{
  g_clear_pointer (&shares->runs, g_free);
}
