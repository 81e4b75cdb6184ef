#include "advice/tl-answers.h"
#include "analysis/tl-solve.h"
#include "base/tl-file.h"
#include "cli/tl-cli.h"

static char *wanted, *run_name;
static gboolean apply;

static const GOptionEntry options[] = {
  { "for", 0, 0, G_OPTION_ARG_STRING, &wanted,
    N_ ("The fewest GPUs that meet the deadline, or the most tokens that fit the budget"),
    "gpus|tokens" },
  { "run", 0, 0, G_OPTION_ARG_STRING, &run_name, N_ ("The run to change; the longest if not given"),
    N_ ("NAME") },
  { "apply", 0, 0, G_OPTION_ARG_NONE, &apply, N_ ("Print the plan with the answer in it"), NULL },
  { 0 },
};

static bool
run (TlCall *call, GError **error)
{
  const TlQuestion question = g_strcmp0 (wanted, "gpus") == 0 ? TL_FEWEST_GPUS : TL_MOST_WORK;

  if (question == TL_MOST_WORK && g_strcmp0 (wanted, "tokens") != 0)
    return tl_cli_misuse (error, _ ("--for takes gpus or tokens."));

  g_autoptr (TlPlan) plan = tl_cli_load_plan (call, call->operands[0], error);

  if (plan == NULL)
    return false;

  g_autoptr (TlWorkload) workload = tl_workload_new (plan);
  const int index = run_name != NULL ? tl_list_find_name (plan->runs, run_name)
                                     : MAX (tl_workload_get_longest_run (workload), 0);

  if (index < 0)
    return tl_fail (error, TL_ERROR_INVALID, _ ("--run: the plan has no run named “%s”."),
                    run_name);

  g_autoptr (TlSolution) solution = tl_solve (plan, question, (guint)index, NULL, error);

  if (solution == NULL)
    {
      tl_file_prefix_error (error, call->operands[0]);
      return false;
    }

  g_autofree char *answer = tl_solution_describe (solution);

  if (apply && !solution->is_met)
    return tl_fail (error, TL_ERROR_INVALID, "%s", answer);
  if (apply)
    tl_cli_print_plan (call, solution->plan);
  else if (call->json == NULL)
    tl_cli_print_line (call, "%s", answer);
  else
    {
      tl_json_add_flag (call->json, "found", solution->is_met);
      tl_json_add_string (call->json, "run", tl_plan_run (plan, (guint)index)->name);
      tl_json_add_number (call->json, "value", solution->value);
      tl_json_add_number (call->json, "total", solution->outcome->total);
      tl_json_add_number (call->json, "over_budget", tl_outcome_get_overrun (solution->outcome));
      tl_json_add_number (call->json, "hours_late",
                          plan->goals.deadline != TL_NO_DATE
                              ? solution->outcome->elapsed_hours - tl_plan_get_deadline_hours (plan)
                              : NAN);
      tl_json_add_string (call->json, "answer", answer);
    }
  return true;
}

const TlCommand tl_solve_command = {
  "solve",
  "PLAN --for gpus|tokens",
  N_ ("Find the fewest GPUs for the deadline, or the most tokens for the budget"),
  1,
  1,
  options,
  run
};
