#include "analysis/tl-solve.h"
#include "advice/tl-verdict.h"
#include "analysis/tl-search.h"
#include "base/tl-format.h"
#include "base/tl-statistics.h"
#include "base/tl-threads.h"
#include "plan/tl-variant.h"

#define FIGURES 3
#define WORTH_DOUBLING 1e-3 /* of the time, that twice the GPUs must save */

static TlSolution *
try_value (const TlPlan *plan, TlQuestion question, guint run, double value)
{
  TlSolution *tried = g_new0 (TlSolution, 1);
  TlPlan *variant = tl_plan_copy (plan);

  if (question == TL_FEWEST_GPUS)
    tl_run_set_gpus (tl_plan_run (variant, run), (int)value);
  else
    tl_field_put_number (tl_run_get_work_field (tl_plan_run (variant, run)),
                         tl_plan_run (variant, run), value);
  *tried = (TlSolution){ question, run, false, value, variant, tl_plan_evaluate_chosen (variant) };
  tried->is_met = question == TL_FEWEST_GPUS
                      ? tried->outcome->on_time && tried->outcome->unfit_run != (int)run
                      : tried->outcome->total <= plan->goals.budget;
  return tried;
}

/* Narrows the gap between @met and a value that @fails, for as long as @between finds another. */
static TlSolution *
narrow (const TlPlan *plan, TlSolution *met, double fails,
        double (*between) (const TlSolution *met, double fails))
{
  for (double middle;
       !tl_is_cancelled ()
       && (middle = between (met, fails), (middle - met->value) * (middle - fails) < 0);)
    {
      TlSolution *tried = try_value (plan, met->question, met->run, middle);

      const bool is_met = tried->is_met;

      tl_solution_free (is_met ? met : tried);
      met = is_met ? tried : met;
      fails = is_met ? fails : middle;
    }
  return met;
}

static double
gpus_between (const TlSolution *met, double fails)
{
  const TlRun *run = tl_plan_run (met->plan, met->run);
  const int below = tl_run_round_gpus (run, met->plan, (met->value + fails) / 2, false);

  return below > fails ? below : tl_run_round_gpus (run, met->plan, fails + 1, true);
}

static double
work_between (const TlSolution *met, double fails)
{
  return tl_round_to_figures (sqrt (met->value * fails), FIGURES);
}

static TlSolution *
find_fewest_gpus (const TlPlan *plan, guint index)
{
  const TlRun *run = tl_plan_run (plan, index);
  TlSolution *nearest = NULL;

  for (int fails = 0, gpus;
       (gpus = tl_run_round_gpus (run, plan, MAX (2 * fails, 1), true)) > fails || nearest == NULL;
       fails = gpus)
    {
      TlSolution *tried = try_value (plan, TL_FEWEST_GPUS, index, gpus);

      if (tried->is_met || nearest == NULL || isnan (nearest->outcome->elapsed_hours)
          || nearest->outcome->unfit_run == (int)index
          || tried->outcome->elapsed_hours < nearest->outcome->elapsed_hours * (1 - WORTH_DOUBLING))
        {
          g_clear_pointer (&nearest, tl_solution_free);
          nearest = tried;
        }
      else
        tl_solution_free (tried);
      if (nearest->is_met || tl_is_cancelled ())
        return nearest->is_met ? narrow (plan, nearest, fails, gpus_between) : nearest;
    }
  return nearest;
}

static TlSolution *
find_most_work (const TlPlan *plan, guint run)
{
  const TlField *field = tl_run_get_work_field (tl_plan_run (plan, run));
  TlSolution *least = try_value (plan, TL_MOST_WORK, run, field->min);

  return least->is_met ? narrow (plan, least, field->max, work_between) : least;
}

static char *
describe_work (const TlSolution *solution)
{
  const TlRun *run = tl_plan_run (solution->plan, solution->run);
  g_autofree char *amount = tl_format_short (solution->value, FIGURES);

  return g_strdup_printf (run->sizing == TL_SIZING_HOURS        ? _ ("%s GPU-hours")
                          : run->work_in == TL_WORK_IN_STEPS    ? _ ("%s steps")
                          : run->work_in == TL_WORK_IN_EXAMPLES ? _ ("%s examples an epoch")
                          : run->epochs != 1                    ? _ ("%s tokens an epoch")
                                                                : _ ("%s tokens"),
                          amount);
}

TlSolution *
tl_solve (const TlPlan *plan, TlQuestion question, guint run, GError **error)
{
  if (tl_run_is_ongoing (tl_plan_run (plan, run)))
    tl_fail (error, TL_ERROR_INVALID, "runs.%u.sizing: %s", run,
             _ ("This run goes on to the horizon. Ask about one that has an end."));
  else if (question == TL_FEWEST_GPUS && plan->goals.deadline == TL_NO_DATE)
    tl_fail (error, TL_ERROR_INVALID, "goals.deadline: %s", _ ("Give a deadline first."));
  else if (question == TL_MOST_WORK && isnan (plan->goals.budget))
    tl_fail (error, TL_ERROR_INVALID, "goals.budget: %s", _ ("Give a budget first."));
  else
    {
      TlSolution *solution =
          question == TL_FEWEST_GPUS ? find_fewest_gpus (plan, run) : find_most_work (plan, run);
      g_autoptr (TlOutcome) before = tl_plan_evaluate_chosen (plan);

      solution->total_before = before->total;
      return solution;
    }
  return NULL;
}

void
tl_solution_free (TlSolution *solution)
{
  tl_outcome_free (solution->outcome);
  tl_plan_unref (solution->plan);
  g_free (solution);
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
  const char *late = tl_keep (s, tl_outcome_describe_slack (outcome, plan));
  const char *over =
      tl_keep (s, tl_format_money_short (tl_outcome_get_overrun (outcome, plan), plan->currency));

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
    tl_keep (sentences, g_strdup_printf (
                            _ ("The plan would cost %s and end on %s."),
                            tl_keep (s, tl_format_money_short (outcome->total, plan->currency)),
                            tl_keep (s, tl_outcome_describe_finish (outcome, plan, TL_DATE_LONG))));
  if (of_gpus && outcome->total > 1.01 * solution->total_before)
    tl_keep (sentences, g_strdup_printf (_ ("As it stands, it costs %s."),
                                         tl_keep (s, tl_format_money_short (solution->total_before,
                                                                            plan->currency))));
  if (tl_outcome_get_overrun (outcome, plan) > 0)
    tl_keep (sentences, g_strdup_printf (_ ("That is %s over the budget."), over));
  if (!outcome->on_time)
    tl_keep (sentences, g_strdup_printf (_ ("That is %s after the deadline."), late));
  tl_keep (sentences, g_strdup (_ ("This goes by the estimate, with no margin for risk.")));
  return tl_scratch_join (sentences, " ");
}

int
tl_workload_get_longest_run (const TlWorkload *workload)
{
  double most = 0;
  int longest = -1;

  for (guint i = 0; i < workload->n_jobs; i++)
    if (workload->jobs[i].copies * workload->jobs[i].size[TL_SITE_CLOUD].work_hours > most)
      {
        most = workload->jobs[i].copies * workload->jobs[i].size[TL_SITE_CLOUD].work_hours;
        longest = (int)i;
      }
  return longest;
}
