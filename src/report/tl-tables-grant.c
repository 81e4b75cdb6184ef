/* The tables that a grant or an allocation of computing time asks for. */
#include "advice/tl-labels.h"
#include "analysis/tl-finance.h"
#include "analysis/tl-pair.h"
#include "analysis/tl-risk.h"
#include "base/tl-format.h"
#include "report/tl-tables.h"

static void
add_count (TlTable *table, double count)
{
  tl_table_take_number (table, tl_format_number (count, 3), count);
}

static double
get_gpu_hours (const TlEstimate *estimate, const TlUse *use, TlSpan span)
{
  return use->nodes * estimate->workload->supplies[use->supply].hardware.gpus_per_node
         * fmax (fmin (use->to, span.to) - fmax (use->from, span.from), 0);
}

/* The node-hours of one run, or with TL_NO_RUN of all, that lie within @span. Other suppliers'
 * nodes count as those of the chosen strategy's cloud, by their GPUs. */
static double
sum_node_hours (const TlEstimate *estimate, int run, TlSpan span)
{
  const TlPlacement *placement = &tl_estimate_get_chosen (estimate)->placement;
  double gpu_hours = 0;

  g_autoptr (GArray) blocks = tl_placement_list_blocks (placement, estimate->workload);

  TL_FOR_EACH (const TlUse, use, placement->uses)
    if (use->capacity != TL_CAPACITY_BLOCK && (run == TL_NO_RUN || (int)use->run == run))
      gpu_hours += get_gpu_hours (estimate, use, span);
  TL_FOR_EACH (const TlUse, use, blocks)
    if (run == TL_NO_RUN || (int)use->run == run)
      gpu_hours += get_gpu_hours (estimate, use, span)
                   * tl_cloud_get_block_hours (estimate->workload->supplies[use->supply].cloud,
                                               use->to - use->from)
                   / (use->to - use->from);
  return gpu_hours
         / estimate->workload->supplies[tl_pair_for_chosen (estimate).cloud].hardware.gpus_per_node;
}

TlTable *
tl_table_of_node_hours (const TlEstimate *estimate)
{
  const TlSpan always = { 0, INFINITY };
  TlTable *table = tl_table_new_with_headings ((const char *[]){
      _ ("Run"), _ ("Runs"), _ ("× Nodes"), _ ("× Hours"), _ ("= Node-Hours"), NULL });

  for (guint i = 0; i < estimate->workload->n_jobs; i++)
    {
      const TlJob *job = &estimate->workload->jobs[i];
      const double node_hours = sum_node_hours (estimate, (int)i, always),
                   copies = MAX (job->copies, 1),
                   nodes = tl_workload_get_size (estimate->workload, i,
                                                 tl_pair_for_chosen (estimate).cloud)
                               ->nodes;

      tl_table_begin_row (table, job->run->name);
      add_count (table, copies);
      add_count (table, nodes);
      tl_table_take_number (table, tl_format_number (node_hours / copies / nodes, 5),
                            node_hours / copies / nodes);
      add_count (table, node_hours);
    }
  tl_table_add_row (table);
  for (int column = 0; column < 4; column++)
    tl_table_add_text (table, column == 0 ? _ ("Total") : "");
  add_count (table, sum_node_hours (estimate, TL_NO_RUN, always));
  return table;
}

TlTable *
tl_table_of_quarters (const TlEstimate *estimate)
{
  const TlPlan *plan = estimate->plan;
  const TlOutcome *outcome = tl_estimate_get_chosen (estimate);
  g_autoptr (GArray) quarters = tl_ledger_sum_periods (outcome->ledger, plan, 0, 3);
  TlTable *table = tl_table_new_with_headings (
      (const char *[]){ _ ("Quarter"), _ ("Node-Hours"), _ ("Expense"), NULL });

  TL_FOR_EACH (const TlPeriod, quarter, quarters)
    {
      tl_table_add_row (table);
      tl_table_take_text (table, tl_period_get_name (quarter, TL_PERIOD_QUARTER));
      add_count (table, sum_node_hours (
                            estimate, TL_NO_RUN,
                            (TlSpan){ (quarter->first_day - plan->start) * TL_HOURS_PER_DAY,
                                      (tl_date_add_months (quarter->first_day, 3) - plan->start)
                                          * TL_HOURS_PER_DAY }));
      tl_table_add_money (table, quarter->expense, plan->currency);
    }
  tl_table_begin_row (table, _ ("Total"));
  add_count (table, sum_node_hours (estimate, TL_NO_RUN, (TlSpan){ 0, INFINITY }));
  tl_table_add_money (table, outcome->total, plan->currency);
  return table;
}

TlTable *
tl_table_of_storage (const TlEstimate *estimate)
{
  TlTable *table = tl_table_new_with_headings (
      (const char *[]){ _ ("Item"), _ ("GB-Months"), _ ("Amount"), NULL });
  double quantities[TL_N_ITEMS], amounts[TL_N_ITEMS];

  tl_ledger_sum_items (tl_estimate_get_chosen (estimate)->ledger, quantities, amounts);
  for (TlItem item = TL_ITEM_DATA_SET; item <= TL_ITEM_FAST_STORAGE; item++)
    if (amounts[item] != 0)
      {
        tl_table_begin_row (table, _ (tl_item_labels[item].name));
        add_count (table, quantities[item]);
        tl_table_add_money (table, amounts[item], estimate->plan->currency);
      }
  return table;
}

static void
add_line (TlTable *table, const char *name, double amount, const TlPlan *plan)
{
  tl_table_begin_row (table, name);
  tl_table_add_money (table, amount, plan->currency);
}

TlTable *
tl_table_of_direct_costs (const TlEstimate *estimate)
{
  const TlPlan *plan = estimate->plan;
  const TlOutcome *outcome = tl_estimate_get_chosen (estimate);
  const TlOdds *odds = tl_estimate_get_odds (estimate);
  TlTable *table =
      tl_table_new_with_headings ((const char *[]){ _ ("Category"), _ ("Amount"), NULL });
  g_autoptr (TlScratch) s = tl_scratch_new ();
  double direct = 0;

  for (TlCategory category = 0; category < TL_N_CATEGORIES; category++)
    {
      const char *name = _ (tl_categories[category].label);
      const double share = category == TL_CATEGORY_TAX        ? plan->finance.tax_share
                           : category == TL_CATEGORY_INDIRECT ? plan->finance.indirect_share
                                                              : 0;

      if (share > 0)
        name = tl_keep (
            s, g_strdup_printf (_ ("%s, at %s"), name,
                                tl_keep (s, tl_quantity_format (share, TL_UNIT_SHARE, NULL))));
      if (category == TL_CATEGORY_INDIRECT)
        add_line (table, _ ("All direct costs"), direct, plan);
      if (outcome->categories[category] != 0 || category == TL_CATEGORY_INDIRECT)
        add_line (table, name, outcome->categories[category], plan);
      direct += outcome->categories[category];
    }
  add_line (table, _ ("Total"), outcome->total, plan);
  if (odds != NULL && isfinite (tl_odds_get_request (odds, plan))
      && tl_odds_get_need (odds, plan) > outcome->total * (1 + 1e-6))
    {
      add_line (
          table,
          tl_keep (s, g_strdup_printf (_ ("On top, to be %s sure of the cash"),
                                       tl_keep (s, tl_format_percent (plan->goals.confidence)))),
          tl_odds_get_request (odds, plan) - outcome->total, plan);
      add_line (table, _ ("Request"), tl_odds_get_request (odds, plan), plan);
    }
  return table;
}
