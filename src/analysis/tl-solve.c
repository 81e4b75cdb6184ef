#include "analysis/tl-solve.h"
#include "analysis/tl-search.h"
#include "base/tl-statistics.h"
#include "plan/tl-variant.h"

#define WORTH_DOUBLING 1e-3 /* of the time, that twice the GPUs must save */

static TlSolution *
try_value (const TlPlan *plan, TlQuestion question, guint run, double value,
           GCancellable *cancellable)
{
  TlSolution *tried = g_new0 (TlSolution, 1);
  TlPlan *variant = tl_plan_copy (plan);

  if (question == TL_FEWEST_GPUS)
    tl_run_set_gpus (tl_plan_run (variant, run), (int)value);
  else
    tl_field_put_number (tl_run_get_work_field (tl_plan_run (variant, run)),
                         tl_plan_run (variant, run), value);
  *tried = (TlSolution){ question, run,     false,
                         value,    variant, tl_search_evaluate_chosen (variant, cancellable) };
  tried->is_met = question == TL_FEWEST_GPUS
                      ? tried->outcome->on_time && tried->outcome->unfit_run != (int)run
                      : tried->outcome->total <= plan->goals.budget;
  return tried;
}

/* Narrows the gap between @met and a value that @fails, for as long as @between finds another. */
static TlSolution *
narrow (const TlPlan *plan, TlSolution *met, double fails,
        double (*between) (const TlSolution *met, double fails), GCancellable *cancellable)
{
  for (double middle;
       !g_cancellable_is_cancelled (cancellable)
       && (middle = between (met, fails), (middle - met->value) * (middle - fails) < 0);)
    {
      TlSolution *tried = try_value (plan, met->question, met->run, middle, cancellable);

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
  return tl_round_to_figures (sqrt (met->value * fails), TL_SOLUTION_FIGURES);
}

static TlSolution *
find_fewest_gpus (const TlPlan *plan, guint index, GCancellable *cancellable)
{
  const TlRun *run = tl_plan_run (plan, index);
  TlSolution *nearest = NULL;

  for (int fails = 0, gpus;
       (gpus = tl_run_round_gpus (run, plan, MAX (2 * fails, 1), true)) > fails || nearest == NULL;
       fails = gpus)
    {
      TlSolution *tried = try_value (plan, TL_FEWEST_GPUS, index, gpus, cancellable);

      if (tried->is_met || nearest == NULL || isnan (nearest->outcome->elapsed_hours)
          || nearest->outcome->unfit_run == (int)index
          || tried->outcome->elapsed_hours < nearest->outcome->elapsed_hours * (1 - WORTH_DOUBLING))
        {
          g_clear_pointer (&nearest, tl_solution_free);
          nearest = tried;
        }
      else
        tl_solution_free (tried);
      if (nearest->is_met || g_cancellable_is_cancelled (cancellable))
        return nearest->is_met ? narrow (plan, nearest, fails, gpus_between, cancellable) : nearest;
    }
  return nearest;
}

static TlSolution *
find_most_work (const TlPlan *plan, guint run, GCancellable *cancellable)
{
  const TlField *field = tl_run_get_work_field (tl_plan_run (plan, run));
  TlSolution *least = try_value (plan, TL_MOST_WORK, run, field->min, cancellable);

  return least->is_met ? narrow (plan, least, field->max, work_between, cancellable) : least;
}

TlSolution *
tl_solve (const TlPlan *plan, TlQuestion question, guint run, GCancellable *cancellable,
          GError **error)
{
  if (tl_run_has (tl_plan_run (plan, run), TL_RUN_IS_ONGOING))
    tl_fail (error, TL_ERROR_INVALID, "runs.%u.sizing: %s", run,
             _ ("This run goes on to the horizon. Ask about one that has an end."));
  else if (question == TL_FEWEST_GPUS && plan->goals.deadline == TL_NO_DATE)
    tl_fail (error, TL_ERROR_INVALID, "goals.deadline: %s", _ ("Give a deadline first."));
  else if (question == TL_MOST_WORK && isnan (plan->goals.budget))
    tl_fail (error, TL_ERROR_INVALID, "goals.budget: %s", _ ("Give a budget first."));
  else
    {
      TlSolution *solution = question == TL_FEWEST_GPUS ? find_fewest_gpus (plan, run, cancellable)
                                                        : find_most_work (plan, run, cancellable);
      g_autoptr (TlOutcome) before = tl_search_evaluate_chosen (plan, cancellable);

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

int
tl_workload_get_longest_run (const TlWorkload *workload)
{
  double most = 0;
  int longest = -1;

  for (guint i = 0; i < workload->n_jobs; i++)
    if (workload->jobs[i].copies * workload->jobs[i].size.work_hours > most)
      {
        most = workload->jobs[i].copies * workload->jobs[i].size.work_hours;
        longest = (int)i;
      }
  return longest;
}
