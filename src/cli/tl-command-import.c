#include "base/tl-file.h"
#include "base/tl-format.h"
#include "cli/tl-cli.h"
#include "import/tl-import.h"
#include "model/tl-estimate.h"
#include "plan/tl-plan-check.h"
#include "plan/tl-plan-json.h"
#include "plan/tl-record-json.h"

static char *into, *run_name;

static const GOptionEntry options[] = {
  { "into", 0, 0, G_OPTION_ARG_FILENAME, &into,
    N_ ("Put what was read into this plan, and save it"), N_ ("PLAN") },
  { "run", 0, 0, G_OPTION_ARG_STRING, &run_name,
    N_ ("The run that gets the model, if the plan has several"), N_ ("NAME") },
  { 0 },
};

static bool
put_into_plan (TlCall *call, const TlImport *import, GError **error)
{
  g_autoptr (TlPlan) plan = tl_cli_load_plan (call, into, error);

  if (plan == NULL)
    return false;

  const int index =
      run_name == NULL && plan->runs->len == 1 ? 0 : tl_list_find_name (plan->runs, run_name);

  if (index < 0)
    return tl_cli_misuse (error, _ ("Name one of the plan’s runs with --run, such as “%s”."),
                          tl_plan_run (plan, 0)->name);
  tl_plan_take_model (plan, (guint)index, &import->model);
  if (plan->had_comments)
    tl_fail (error, TL_ERROR_INVALID,
             _ ("Saving would lose the file’s comments. Move them to its notes first."));
  if (plan->had_comments || !tl_plan_check (plan, error))
    {
      tl_file_prefix_error (error, into);
      return false;
    }

  g_autoptr (TlEstimate) estimate = tl_estimate_new (plan);
  g_autoptr (TlPlan) stamped = tl_estimate_stamp_plan (estimate);

  return tl_plan_save (stamped, into, error);
}

static void
print_model (TlCall *call, const TlModel *model)
{
  g_autoptr (TlScratch) s = tl_scratch_new ();

  if (call->json != NULL)
    {
      tl_json_add_string (call->json, "kind", "model");
      tl_record_write (&tl_model_schema, model, call->json);
      return;
    }
  tl_cli_print_line (call, "%s: %s", model->name, tl_keep (s, tl_model_describe (model)));
  if (model->approximate)
    tl_cli_print_line (call, _ ("An approximation: %s."), model->source);
  else
    tl_cli_print_line (call, _ ("Exactly %s parameters, %s of them active."),
                       tl_keep (s, tl_format_fixed (model->parameters, 0)),
                       tl_keep (s, tl_format_fixed (model->active_parameters, 0)));
}

static bool
run (TlCall *call, GError **error)
{
  if (g_strcmp0 (into, "-") == 0)
    return tl_cli_misuse (error, _ ("--into needs a file to save to."));

  g_autoptr (TlImport) import = tl_import_read (call->operands[0], error);

  if (import == NULL)
    return false;
  if (import->kind == TL_IMPORT_PLAN)
    {
      tl_fail (error, TL_ERROR_INVALID,
               _ ("This is a plan. Use “estimate” on it, or name it with --into."));
      tl_file_prefix_error (error, call->operands[0]);
      return false;
    }
  print_model (call, &import->model);
  return into == NULL || put_into_plan (call, import, error);
}

const TlCommand tl_import_command = {
  "import", "FILE [--into PLAN]", N_ ("Read a model’s config.json"), 1, 1, options, run
};
