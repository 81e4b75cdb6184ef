#include "advice/tl-answers.h"

#include "advice/tl-phrases.h"
#include "base/tl-format.h"
#include "model/size/tl-loss.h"

static char *
describe_work (const TlSolution *solution)
{
  const TlRun *run = tl_plan_run (solution->plan, solution->run);
  g_autofree char *amount = tl_format_short (solution->value, TL_SOLUTION_FIGURES);

  return g_strdup_printf (tl_run_has (run, TL_RUN_COUNTS_HOURS) ? _ ("%s GPU-hours")
                          : run->work_in == TL_WORK_IN_STEPS    ? _ ("%s steps")
                          : run->work_in == TL_WORK_IN_EXAMPLES ? _ ("%s examples an epoch")
                          : run->epochs != 1                    ? _ ("%s tokens an epoch")
                                                                : _ ("%s tokens"),
                          amount);
}

char *
tl_solution_describe (const TlSolution *solution)
{
  const TlPlan *plan = solution->plan;
  const TlOutcome *outcome = solution->outcome;
  const bool of_gpus = solution->question == TL_FEWEST_GPUS;
  const char *name = tl_plan_run (plan, solution->run)->name;
  g_autoptr (TlScratch) sentences = tl_scratch_new ();
  g_autoptr (TlScratch) s = tl_scratch_new ();
  const char *value =
      tl_keep (s, of_gpus ? tl_format_gpus (solution->value) : describe_work (solution));
  const char *late = tl_keep (s, tl_outcome_describe_slack (outcome));
  const char *over =
      tl_keep (s, tl_format_money_short (tl_outcome_get_overrun (outcome), plan->currency));

  if (!solution->is_met
      && (of_gpus ? isnan (outcome->elapsed_hours) || outcome->on_time
                  : !tl_outcome_has_total (outcome)))
    return g_strdup (
        _ ("There is no answer while the chosen strategy is infeasible. See the warnings."));
  if (!solution->is_met && of_gpus)
    return g_strdup_printf (
        _ ("The deadline is in the way. At best, with %s for “%s”, the plan ends %s after it."),
        value, name, late);
  if (!solution->is_met)
    return g_strdup_printf (
        _ ("The budget is in the way. With next to no work in “%s”, the plan is still %s over it."),
        name, over);

  tl_keep (sentences, g_strdup_printf (of_gpus ? _ ("“%s” meets the deadline with %s.")
                                               : _ ("The budget pays for “%s” with %s."),
                                       name, value));
  if (tl_outcome_has_total (outcome))
    tl_keep (sentences,
             g_strdup_printf (_ ("The plan would cost %s and end on %s."),
                              tl_keep (s, tl_format_money_short (outcome->total, plan->currency)),
                              tl_keep (s, tl_outcome_describe_finish (outcome, TL_DATE_LONG))));
  if (of_gpus && outcome->total > 1.01 * solution->total_before)
    tl_keep (sentences, g_strdup_printf (_ ("As it stands, it costs %s."),
                                         tl_keep (s, tl_format_money_short (solution->total_before,
                                                                            plan->currency))));
  if (tl_outcome_get_overrun (outcome) > 0)
    tl_keep (sentences, g_strdup_printf (_ ("That is %s over the budget."), over));
  if (!outcome->on_time)
    tl_keep (sentences, g_strdup_printf (_ ("That is %s after the deadline."), late));
  tl_keep (sentences, g_strdup (_ ("This goes by the estimate, with no margin for risk.")));
  return tl_scratch_join (sentences, " ");
}

char *
tl_describe_best_model (const TlEstimate *best, guint run)
{
  const TlRun *resized = tl_plan_run (best->plan, run);
  const TlOutcome *outcome = tl_estimate_get_chosen (best);
  g_autoptr (TlScratch) sentences = tl_scratch_new ();
  g_autoptr (TlScratch) s = tl_scratch_new ();

  tl_keep (sentences,
           g_strdup_printf (_ ("The best model for the budget has %s parameters and trains on %s "
                               "tokens, to a predicted loss of %s."),
                            tl_keep (s, tl_format_short (resized->parameters, 3)),
                            tl_keep (s, tl_format_short (resized->tokens, 3)),
                            tl_keep (s, tl_format_fixed (tl_loss_of_run (resized), 3))));
  tl_keep (sentences,
           g_strdup_printf (
               outcome->on_time ? _ ("The plan would cost %s and end on %s.")
                                : _ ("The plan would cost %s and end on %s, after the deadline."),
               tl_keep (s, tl_format_money_short (outcome->total, best->plan->currency)),
               tl_keep (s, tl_outcome_describe_finish (outcome, TL_DATE_LONG))));
  if (!outcome->feasible)
    tl_keep (sentences, g_strdup (_ ("It would need more GPUs to fit.")));
  tl_keep (sentences, g_strdup (_ ("A smaller model trained for longer is cheaper to serve.")));
  return tl_scratch_join (sentences, " ");
}
