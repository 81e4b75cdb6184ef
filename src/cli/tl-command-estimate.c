#include "cli/tl-cli.h"
#include "model/tl-verdict.h"
#include "report/tl-estimate-json.h"
#include "report/tl-tables.h"

static void
print_estimate (TlCall *call, const TlEstimate *estimate)
{
  g_auto (TlVerdict) verdict = tl_verdict_new (estimate);
  g_autofree char *title = g_strdup_printf (
      _ ("The budget follows “%s”:"), tl_plan_strategy (estimate->plan, estimate->chosen)->name);

  tl_cli_print_line (call, "%s", tl_plan_get_title (estimate->plan));
  tl_cli_print_line (call, "%s", verdict.headline);
  if (verdict.detail[0] != '\0')
    tl_cli_print_line (call, "%s", verdict.detail);
  tl_cli_print_table (call, NULL, tl_table_of_runs (estimate));
  tl_cli_print_table (call, NULL, tl_table_of_strategies (estimate));
  if (tl_outcome_has_total (tl_estimate_get_chosen (estimate)))
    tl_cli_print_table (call, title, tl_table_of_costs (estimate));
  tl_cli_print_table (call, NULL, tl_table_of_prices (estimate));
}

static bool
run (TlCall *call, GError **error)
{
  g_autoptr (TlPlan) plan = tl_cli_load_plan (call, call->operands[0], error);

  if (plan == NULL)
    return false;

  g_autoptr (TlEstimate) estimate = tl_estimate_new (plan);

  if (call->json != NULL)
    tl_estimate_write_json (estimate, call->json);
  else
    print_estimate (call, estimate);
  tl_cli_print_warnings (call, estimate->warnings);
  return true;
}

const TlCommand tl_estimate_command = {
  "estimate", "PLAN", N_ ("Show the budget under each strategy"), 1, 1, NULL, run
};
