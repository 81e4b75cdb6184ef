#include "report/tl-tables.h"

#include "base/tl-format.h"
#include "model/tl-verdict.h"

static TlTable *
new_table (const char *const *headings)
{
  TlTable *table = tl_table_new ();

  for (; *headings != NULL; headings++)
    tl_table_add_text (table, *headings);
  return table;
}

static void
add_money (TlTable *table, double amount, const TlPlan *plan)
{
  tl_table_take_number (table, tl_format_money (amount, plan->currency), amount);
}

static void
add_count (TlTable *table, double count)
{
  tl_table_take_number (table, tl_format_number (count, 2), count);
}

TlTable *
tl_table_of_runs (const TlEstimate *estimate)
{
  TlTable *table = new_table ((const char *[]){
      _ ("Run"), _ ("GPUs"), _ ("Copies"), _ ("Work in Each"), _ ("GPU-Hours in Each"), NULL });

  for (guint i = 0; i < estimate->workload->n_jobs; i++)
    {
      const TlJob *job = &estimate->workload->jobs[i];
      const double hours = job->size[TL_SITE_CLOUD].work_hours;
      g_autofree char *busy = tl_format_percent (job->run->busy_share);

      tl_table_add_row (table);
      tl_table_add_text (table, job->run->name);
      add_count (table, job->run->gpus);
      add_count (table, isnan (hours) ? NAN : (double)job->copies);
      tl_table_take_number (table,
                            isnan (hours) ? g_strdup_printf (_ ("%s of each day"), busy)
                                          : tl_format_duration (hours),
                            hours);
      add_count (table, hours * job->run->gpus);
    }
  return table;
}

TlTable *
tl_table_of_strategies (const TlEstimate *estimate)
{
  const TlPlan *plan = estimate->plan;
  const bool discounted = plan->finance.discount_rate > 0;
  TlTable *table = new_table ((const char *[]){ _ ("Strategy"), _ ("Total"),
                                                discounted ? _ ("Present Cost") : NULL, NULL });
  bool commits = false;

  for (guint i = 0; i < estimate->outcomes->len; i++)
    commits |= tl_estimate_outcome (estimate, i)->placement.mix.owned_nodes
                   + tl_estimate_outcome (estimate, i)->placement.mix.reserved_nodes
               > 0;
  tl_table_add_text (table, _ ("Per Training Hour"));
  tl_table_add_text (table, _ ("Finish"));
  if (commits)
    tl_table_add_text (table, _ ("Break-Even"));
  tl_table_add_text (table, "");

  for (guint i = 0; i < estimate->outcomes->len; i++)
    {
      const TlOutcome *outcome = tl_estimate_outcome (estimate, i);

      tl_table_add_row (table);
      tl_table_add_text (table, tl_plan_strategy (plan, i)->name);
      add_money (table, outcome->total, plan);
      if (discounted)
        add_money (table, outcome->present_cost, plan);
      add_money (table, tl_estimate_per_training_hour (estimate, outcome->total), plan);
      tl_table_take_text (table, tl_outcome_describe_finish (outcome, plan, TL_DATE_SHORT));
      if (commits)
        tl_table_take_text (table, tl_estimate_describe_break_even (estimate, i));
      tl_table_take_text (table, tl_estimate_remark (estimate, i));
    }
  return table;
}

TlTable *
tl_table_of_costs (const TlEstimate *estimate)
{
  const TlPlan *plan = estimate->plan;
  const TlOutcome *outcome = tl_estimate_get_chosen (estimate);
  TlTable *table = new_table ((const char *[]){ _ ("Item"), _ ("Quantity"), _ ("Mean Price"),
                                                _ ("Amount"), _ ("Per Training Hour"), NULL });
  double quantities[TL_N_ITEMS] = { 0 }, amounts[TL_N_ITEMS] = { 0 };

  for (guint i = 0; i < outcome->ledger->len; i++)
    {
      const TlEntry *entry = &g_array_index (outcome->ledger, TlEntry, i);

      quantities[entry->item] += entry->quantity;
      amounts[entry->item] += tl_entry_get_amount (entry);
    }
  for (TlItem item = 0; item < TL_N_ITEMS; item++)
    {
      const char *unit = tl_items[item].unit;
      const double price = amounts[item] / quantities[item];
      g_autofree char *quantity = tl_format_number (quantities[item], 3);

      if (amounts[item] == 0)
        continue;
      tl_table_add_row (table);
      tl_table_add_text (table, _ (tl_items[item].label));
      tl_table_take_number (table,
                            unit != NULL ? g_strdup_printf ("%s %s", quantity, _ (unit))
                                         : tl_format_money (quantities[item], plan->currency),
                            quantities[item]);
      tl_table_take_number (
          table, unit != NULL ? tl_format_price (price, plan->currency) : tl_format_percent (price),
          price);
      add_money (table, amounts[item], plan);
      add_money (table, tl_estimate_per_training_hour (estimate, amounts[item]), plan);
    }
  tl_table_add_row (table);
  tl_table_add_text (table, _ ("Total"));
  tl_table_add_text (table, "");
  tl_table_add_text (table, "");
  add_money (table, outcome->total, plan);
  add_money (table, tl_estimate_per_training_hour (estimate, outcome->total), plan);
  return table;
}

TlTable *
tl_table_of_prices (const TlEstimate *estimate)
{
  const GArray *prices = tl_estimate_get_chosen (estimate)->prices;
  TlTable *table =
      new_table ((const char *[]){ _ ("Price"), _ ("At the Start"), _ ("Source"), NULL });

  for (guint i = 0; i < prices->len; i++)
    {
      const TlNeededPrice *price = &g_array_index (prices, TlNeededPrice, i);
      g_autofree char *term = price->term != NULL ? tl_format_months (price->term->months) : NULL;
      const char *names[] = { _ ("An owned node"), _ ("Reserved, a GPU-hour"),
                              _ ("On demand, a GPU-hour"), _ ("Spot, a GPU-hour"),
                              _ ("Capacity block, a GPU-hour") };

      tl_table_add_row (table);
      tl_table_take_text (table, term != NULL
                                     ? g_strdup_printf (_ ("Reserved for %s, a GPU-hour"), term)
                                     : g_strdup (names[price->capacity]));
      tl_table_take_number (table, tl_format_price (price->value, estimate->plan->currency),
                            price->value);
      tl_table_take_text (table, isnan (price->value) ? g_strdup (_ ("Missing"))
                                                      : tl_source_describe (price->source));
    }
  return table;
}
