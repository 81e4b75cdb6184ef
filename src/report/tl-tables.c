#include "report/tl-tables.h"

#include "advice/tl-labels.h"
#include "advice/tl-phrases.h"
#include "advice/tl-verdict.h"
#include "base/tl-format.h"
#include "report/tl-explain.h"

static void
add_money (TlTable *table, double amount, const TlPlan *plan, TlFigure figure, guint strategy)
{
  tl_table_take_number (table, tl_format_money (amount, plan->currency), amount);
  if (!isnan (amount))
    tl_table_take_link (table, tl_figure_link (figure, strategy));
}

static void
add_count (TlTable *table, double count)
{
  tl_table_take_number (table, tl_format_number (count, 2), count);
}

TlTable *
tl_table_of_runs (const TlEstimate *estimate)
{
  TlTable *table = tl_table_new_with_headings (
      (const char *[]){ _ ("Run"), _ ("GPUs"), _ ("Copies"), _ ("Work in Each"),
                        _ ("GPU-Hours in Each"), _ ("Memory"), NULL });

  for (guint i = 0; i < estimate->workload->n_jobs; i++)
    {
      const TlJob *job = &estimate->workload->jobs[i];
      const double hours = job->size.work_hours;
      g_autofree char *busy = tl_format_percent (
          job->instances > 0 ? job->instances / job->run->gpus : job->run->busy_share);

      tl_table_begin_row (table, job->run->name);
      add_count (table, job->run->gpus);
      add_count (table, isnan (hours) ? NAN : (double)job->copies);
      tl_table_take_number (table,
                            isnan (hours) ? g_strdup_printf (_ ("%s of each day"), busy)
                                          : tl_format_duration (hours),
                            hours);
      add_count (table, hours * job->run->gpus);
      tl_table_take_text (table, tl_run_has (job->run, TL_RUN_IS_MODELLED)
                                     ? tl_memory_describe_fit (&job->size.memory)
                                     : g_strdup ("–"));
    }
  return table;
}

TlTable *
tl_table_of_strategies (const TlEstimate *estimate)
{
  const TlPlan *plan = estimate->plan;
  const bool discounted = plan->finance.discount_rate > 0;
  TlTable *table = tl_table_new_with_headings ((const char *[]){
      _ ("Strategy"), _ ("Total"), discounted ? _ ("Present Cost") : NULL, NULL });
  bool commits = false;

  TL_FOR_EACH_ITEM (const TlOutcome, outcome, estimate->outcomes)
    commits |= outcome->owned.nodes + outcome->reserved.nodes > 0;
  tl_table_add_text (table, _ ("Per Training Hour"));
  tl_table_add_text (table, _ ("Finish"));
  if (commits)
    tl_table_take_text (
        table, g_strdup_printf (_ ("Break-Even With “%s”"), tl_plan_strategy (plan, 0)->name));
  tl_table_add_text (table, "");

  for (guint i = 0; i < estimate->outcomes->len; i++)
    {
      const TlOutcome *outcome = tl_estimate_outcome (estimate, i);

      tl_table_begin_row (table, tl_plan_strategy (plan, i)->name);
      add_money (table, outcome->total, plan, TL_FIGURE_TOTAL, i);
      if (discounted)
        add_money (table, outcome->present_cost, plan, TL_FIGURE_PRESENT_COST, i);
      add_money (table, tl_estimate_per_training_hour (estimate, outcome->total), plan,
                 TL_FIGURE_RATE, i);
      tl_table_take_text (table, tl_outcome_describe_finish (outcome, TL_DATE_SHORT));
      if (outcome->elapsed_hours > 0)
        tl_table_take_link (table, tl_figure_link (TL_FIGURE_FINISH, i));
      if (commits)
        tl_table_take_text (table, tl_verdict_describe_break_even (estimate, i));
      if (commits && i > 0 && tl_outcome_has_total (outcome)
          && tl_outcome_has_total (tl_estimate_outcome (estimate, 0)))
        tl_table_take_link (table, tl_figure_link (TL_FIGURE_BREAK_EVEN, i));
      tl_table_take_text (table, tl_verdict_remark (estimate, i));
    }
  return table;
}

TlTable *
tl_table_of_mixes (const TlEstimate *estimate)
{
  const TlPlan *plan = estimate->plan;
  TlTable *table = tl_table_new_with_headings ((const char *[]){
      _ ("Strategy"), _ ("Nodes Owned, Reserved"), _ ("Total"), _ ("Present Cost"),
      _ ("Cash up Front"), _ ("Still Owed on the Term"), _ ("Idle"), _ ("Finish"), NULL });

  for (guint i = 0; i < estimate->outcomes->len; i++)
    {
      const TlOutcome *outcome = tl_estimate_outcome (estimate, i);
      const double amounts[] = { outcome->total, outcome->present_cost,
                                 tl_outcome_get_upfront (outcome),
                                 tl_outcome_get_commitment (outcome) };

      tl_table_begin_row (table, tl_plan_strategy (plan, i)->name);
      tl_table_take_text (
          table, outcome->owned.nodes + outcome->reserved.nodes > 0
                     ? g_strdup_printf ("%.0f, %.0f", outcome->owned.nodes, outcome->reserved.nodes)
                     : g_strdup ("–"));
      for (guint j = 0; j < G_N_ELEMENTS (amounts); j++)
        {
          tl_table_take_number (
              table,
              amounts[j] == 0 ? g_strdup ("–") : tl_format_money_short (amounts[j], plan->currency),
              amounts[j]);
          if (j < 2 && tl_outcome_has_total (outcome))
            tl_table_take_link (
                table, tl_figure_link (j == 1 ? TL_FIGURE_PRESENT_COST : TL_FIGURE_TOTAL, i));
        }
      tl_table_take_number (table, tl_format_percent (outcome->committed_idle_share),
                            outcome->committed_idle_share);
      tl_table_take_text (table, tl_outcome_describe_finish (outcome, TL_DATE_SHORT));
    }
  return table;
}

TlTable *
tl_table_of_costs (const TlEstimate *estimate)
{
  const TlPlan *plan = estimate->plan;
  const TlOutcome *outcome = tl_estimate_get_chosen (estimate);
  TlTable *table = tl_table_new_with_headings (
      (const char *[]){ _ ("Item"), _ ("Quantity"), _ ("Mean Price or Rate"), _ ("Amount"),
                        _ ("Per Training Hour"), NULL });
  double quantities[TL_N_ITEMS], amounts[TL_N_ITEMS];

  tl_ledger_sum_items (outcome->ledger, quantities, amounts);
  for (TlItem item = 0; item < TL_N_ITEMS; item++)
    {
      const char *unit = tl_item_labels[item].unit;
      const double price = amounts[item] / quantities[item];
      g_autofree char *quantity = tl_format_number (quantities[item], 3);
      g_autofree char *base = tl_format_money (fabs (quantities[item]), plan->currency);

      if (amounts[item] == 0)
        continue;
      tl_table_begin_row (table, _ (tl_item_labels[item].name));
      if (unit != NULL && unit[0] == '\0')
        {
          tl_table_add_text (table, "");
          tl_table_add_text (table, "");
        }
      else
        {
          tl_table_take_number (table,
                                unit != NULL ? g_strdup_printf ("%s %s", quantity, _ (unit))
                                             : g_strdup_printf (_ ("on %s"), base),
                                quantities[item]);
          tl_table_take_number (table,
                                unit != NULL ? tl_format_price (price, plan->currency)
                                             : tl_format_percent (price),
                                price);
        }
      add_money (table, amounts[item], plan, TL_FIGURE_TOTAL, estimate->chosen);
      add_money (table, tl_estimate_per_training_hour (estimate, amounts[item]), plan,
                 TL_FIGURE_RATE, estimate->chosen);
    }
  tl_table_begin_row (table, _ ("Total"));
  tl_table_add_text (table, "");
  tl_table_add_text (table, "");
  add_money (table, outcome->total, plan, TL_FIGURE_TOTAL, estimate->chosen);
  add_money (table, tl_estimate_per_training_hour (estimate, outcome->total), plan, TL_FIGURE_RATE,
             estimate->chosen);
  return table;
}

TlTable *
tl_table_of_prices (const TlEstimate *estimate)
{
  const GArray *prices = tl_estimate_get_chosen (estimate)->prices;
  TlTable *table = tl_table_new_with_headings (
      (const char *[]){ _ ("Price"), _ ("At the Start"), _ ("Source"), NULL });

  TL_FOR_EACH (const TlNeededPrice, price, prices)
    {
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

static void
add_change (TlTable *table, const char *name, double before, double after,
            char *(*format) (double amount, const char *currency), const char *currency)
{
  tl_table_begin_row (table, name);
  tl_table_take_number (table, isnan (before) ? g_strdup ("–") : format (before, currency), before);
  tl_table_take_number (table, isnan (after) ? g_strdup ("–") : format (after, currency), after);
}

TlTable *
tl_table_of_price_update (const TlEstimate *before, const TlEstimate *after)
{
  const TlCloud *old = &before->plan->cloud, *new = &after->plan->cloud;
  const char *currency = before->plan->currency;
  TlTable *table =
      tl_table_new_with_headings ((const char *[]){ "", _ ("Now"), _ ("Updated"), NULL });

  tl_table_add_group (table, _ ("Total"));
  for (guint turn = 0; turn < after->outcomes->len; turn++)
    {
      const guint i = (before->chosen + turn) % after->outcomes->len; /* the chosen one first */

      add_change (table, tl_plan_strategy (after->plan, i)->name,
                  tl_estimate_outcome (before, i)->total, tl_estimate_outcome (after, i)->total,
                  tl_format_money, currency);
    }
  tl_table_add_group (table, _ ("Price of a GPU-hour"));
  TL_FOR_EACH_FIELD (field, &tl_cloud_schema)
    if (field->unit == TL_UNIT_MONEY_PER_GPU_HOUR && !tl_field_is_missing (field, new))
      add_change (table, _ (field->label), tl_field_get_number (field, old),
                  tl_field_get_number (field, new), tl_format_price, currency);
  for (guint i = 0; i < new->reservations->len; i++)
    {
      const TlReservation *was = old->reservations->pdata[i], *is = new->reservations->pdata[i];
      g_autofree char *term = tl_format_months (is->months),
                      *name = g_strdup_printf (_ ("Reserved for %s"), term);

      if (!isnan (is->per_gpu_hour))
        add_change (table, name, was->per_gpu_hour, is->per_gpu_hour, tl_format_price, currency);
    }
  return table;
}
