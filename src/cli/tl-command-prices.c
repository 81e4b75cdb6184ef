#include "catalogue/tl-personal.h"
#include "cli/tl-cli.h"
#include "plan/tl-currency.h"
#include "plan/tl-prices.h"
#include "report/tl-tables.h"

static gboolean apply, undo;

static const GOptionEntry options[] = {
  { "apply", 0, 0, G_OPTION_ARG_NONE, &apply, N_ ("Print the plan with the newer prices"), NULL },
  { "undo", 0, 0, G_OPTION_ARG_NONE, &undo, N_ ("Undo the last change to your catalogue"), NULL },
  { 0 },
};

static bool
run (TlCall *call, GError **error)
{
  if (undo == (call->operands != NULL))
    return tl_cli_misuse (error, _ ("Give either a plan or --undo."));
  if (undo)
    {
      tl_cli_print_line (call, _ ("Your catalogue is as it was before its last change."));
      return tl_personal_undo (error);
    }

  g_autoptr (TlCatalogue) readable = tl_personal_load (error);
  g_autoptr (TlPlan) plan =
      readable != NULL ? tl_cli_load_plan (call, call->operands[0], error) : NULL;

  if (plan == NULL || !tl_plan_check_dollar (plan, error))
    return false;

  g_autoptr (TlPlan) updated = tl_plan_copy (plan);
  g_autoptr (GError) reason = NULL;
  const bool changed = tl_prices_update (updated, call->catalogue, &reason);

  if (apply)
    {
      tl_cli_print_plan (call, updated);
      return true;
    }

  g_autoptr (TlEstimate) before = tl_estimate_new (plan, call->catalogue),
                         after = tl_estimate_new (updated, call->catalogue);

  if (call->json != NULL)
    {
      tl_json_add_flag (call->json, "changed", changed);
      tl_json_add_number (call->json, "total", tl_estimate_get_chosen (before)->total);
      tl_json_add_number (call->json, "updated_total", tl_estimate_get_chosen (after)->total);
    }
  else if (changed)
    tl_cli_print_table (call, NULL, tl_table_of_price_update (before, after));
  else
    tl_cli_print_line (call, "%s", reason->message);
  return true;
}

const TlCommand tl_prices_command = {
  "prices",
  "PLAN [--apply] | --undo",
  N_ ("Show what the catalogue’s newer prices would do to the plan"),
  0,
  1,
  options,
  run
};
