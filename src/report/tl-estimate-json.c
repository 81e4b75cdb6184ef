#include "report/tl-estimate-json.h"

#include "model/tl-loss.h"
#include "model/tl-periods.h"
#include "model/tl-verdict.h"

static void
add_date (JsonBuilder *builder, const char *key, TlDate date, TlDateStyle style)
{
  g_autofree char *text = date != TL_NO_DATE ? tl_date_format (date, style) : NULL;

  tl_json_add_string (builder, key, text);
}

static void
write_memory (JsonBuilder *builder, const TlJob *job)
{
  const TlSize *size = &job->size[TL_SITE_CLOUD];
  const bool known = job->run->sizing == TL_SIZING_MODEL;

  tl_json_begin_object (builder, "memory");
  tl_json_add_number (builder, "states_gb", size->memory.states_gb);
  tl_json_add_number (builder, "total_gb", size->memory.total_gb);
  tl_json_add_flag (builder, "fits", size->memory.fits);
  tl_json_add_flag (builder, "assumes_a_shape", size->shape.is_assumed);
  tl_json_add_string (builder, "sharding",
                      known ? tl_sharding_choices[size->memory.sharding].key : NULL);
  tl_json_add_string (
      builder, "recompute",
      known ? tl_schema_find (&tl_run_schema, "recompute")->choices[size->memory.recompute].key
            : NULL);
  json_builder_end_object (builder);
}

static void
write_run (JsonBuilder *builder, const TlEstimate *estimate, guint index)
{
  const TlJob *job = &estimate->workload->jobs[index];
  const TlSize *size = &job->size[TL_SITE_CLOUD];

  json_builder_begin_object (builder);
  tl_json_add_string (builder, "name", job->run->name);
  tl_json_add_number (builder, "flop", size->flop);
  tl_json_add_number (builder, "work_hours", size->work_hours);
  tl_json_add_number (builder, "mfu", size->speed.mfu);
  tl_json_add_number (builder, "tokens", size->tokens);
  tl_json_add_number (builder, "steps", tl_run_get_steps (job->run));
  tl_json_add_number (builder, "seconds_per_step", tl_size_get_seconds_per_step (size, job->run));
  tl_json_add_number (builder, "cost_per_step", tl_estimate_get_cost_per_step (estimate, index));
  tl_json_add_number (builder, "cost_per_million_tokens",
                      tl_estimate_get_cost_per_million (estimate, index));
  tl_json_add_number (builder, "predicted_loss", tl_run_predict_loss (job->run));
  write_memory (builder, job);
  tl_json_add_number (builder, "nodes", size->nodes);
  tl_json_add_number (builder, "copies",
                      job->run->sizing == TL_SIZING_STEADY ? NAN : (double)job->copies);
  json_builder_end_object (builder);
}

static void
write_periods (JsonBuilder *builder, const char *key, const TlOutcome *outcome, const TlPlan *plan,
               int months)
{
  g_autoptr (GArray) periods =
      tl_ledger_sum_periods (outcome->ledger, plan, outcome->placement.end_hours, months);

  tl_json_begin_array (builder, key);
  for (guint i = 0; tl_outcome_has_total (outcome) && i < periods->len; i++)
    {
      const TlPeriod *period = &g_array_index (periods, TlPeriod, i);

      json_builder_begin_object (builder);
      add_date (builder, months == 1 ? "month" : "first_month", period->first_day,
                TL_DATE_ISO_MONTH);
      tl_json_add_number (builder, "cash", period->cash);
      tl_json_add_number (builder, "expense", period->expense);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
write_strategy (JsonBuilder *builder, const TlEstimate *estimate, guint index)
{
  const TlPlan *plan = estimate->plan;
  const TlOutcome *outcome = tl_estimate_outcome (estimate, index);

  json_builder_begin_object (builder);
  tl_json_add_string (builder, "name", tl_plan_strategy (plan, index)->name);
  tl_json_add_flag (builder, "feasible", outcome->feasible);
  tl_json_add_flag (builder, "on_time", outcome->on_time);
  tl_json_add_flag (builder, "assumes_a_price", outcome->assumes_a_price);
  tl_json_add_number (builder, "owned_nodes", outcome->placement.mix.owned_nodes);
  tl_json_add_number (builder, "reserved_nodes", outcome->placement.mix.reserved_nodes);
  tl_json_add_number (builder, "total", outcome->total);
  tl_json_add_number (builder, "present_cost", outcome->present_cost);
  tl_json_add_number (builder, "per_training_hour",
                      tl_estimate_per_training_hour (estimate, outcome->total));
  tl_json_add_number (builder, "elapsed_hours", outcome->elapsed_hours);
  add_date (builder, "finish",
            outcome->elapsed_hours > 0 ? tl_date_ending_at (plan->start, outcome->elapsed_hours)
                                       : TL_NO_DATE,
            TL_DATE_ISO);
  tl_json_add_number (builder, "billed_gpu_hours", outcome->billed_gpu_hours);
  tl_json_add_number (builder, "interruptions", outcome->interruptions);
  tl_json_add_number (builder, "owned_kwh", outcome->owned_kwh);
  tl_json_add_number (builder, "break_even_hours", outcome->break_even_hours);
  tl_json_begin_object (builder, "categories");
  for (TlCategory category = 0; category < TL_N_CATEGORIES; category++)
    if (outcome->categories[category] != 0)
      tl_json_add_number (builder, tl_categories[category].key, outcome->categories[category]);
  json_builder_end_object (builder);
  write_periods (builder, "months", outcome, plan, 1);
  write_periods (builder, "fiscal_years", outcome, plan, 12);
  json_builder_end_object (builder);
}

void
tl_estimate_write_json (const TlEstimate *estimate, JsonBuilder *builder)
{
  const TlPlan *plan = estimate->plan;
  g_auto (TlVerdict) verdict = tl_verdict_new (estimate);

  tl_json_add_string (builder, "name", plan->name);
  tl_json_add_string (builder, "currency", plan->currency);
  tl_json_add_string (builder, "chosen", tl_plan_strategy (plan, estimate->chosen)->name);
  tl_json_add_string (builder, "recommended",
                      estimate->recommended >= 0
                          ? tl_plan_strategy (plan, (guint)estimate->recommended)->name
                          : NULL);
  tl_json_add_string (builder, "verdict", verdict.headline);

  tl_json_begin_array (builder, "runs");
  for (guint i = 0; i < estimate->workload->n_jobs; i++)
    write_run (builder, estimate, i);
  json_builder_end_array (builder);

  tl_json_begin_array (builder, "strategies");
  for (guint i = 0; i < estimate->outcomes->len; i++)
    write_strategy (builder, estimate, i);
  json_builder_end_array (builder);
}
