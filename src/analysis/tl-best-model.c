#include "analysis/tl-best-model.h"

#include "base/tl-statistics.h"
#include "model/size/tl-loss.h"
#include "plan/tl-variant.h"

#define LEAST_FLOP 1e15
#define MOST_FLOP 1e28
#define CLOSE_ENOUGH 1.002

static TlPlan *
resize (const TlPlan *plan, guint index, double flop)
{
  TlPlan *variant = tl_plan_copy (plan);
  TlRun *run = tl_plan_run (variant, index);

  tl_run_forget_model (run);
  run->parameters = tl_round_to_figures (tl_loss_get_best_parameters (flop), 3);
  run->tokens = tl_round_to_figures (flop / 6 / run->parameters, 3);
  run->work_in = TL_WORK_IN_TOKENS;
  run->epochs = 1;
  if (run->efficiency.word == TL_EFFICIENCY_PILOT) /* its rate was that of another model */
    tl_run_set_efficiency (run, tl_size_run (plan, tl_plan_run (plan, index)).speed.mfu);
  return variant;
}

static bool
is_affordable (const TlPlan *plan, guint index, double flop, GCancellable *cancellable)
{
  g_autoptr (TlPlan) variant = resize (plan, index, flop);
  g_autoptr (TlOutcome) outcome = tl_search_evaluate_chosen (variant, cancellable);

  return outcome->total <= plan->goals.budget;
}

TlEstimate *
tl_best_model_find (const TlPlan *plan, const TlCatalogue *catalogue, guint run,
                    GCancellable *cancellable, GError **error)
{
  double low = LEAST_FLOP, high = MOST_FLOP;

  if (!tl_loss_applies_to (tl_plan_run (plan, run)))
    tl_fail (error, TL_ERROR_INVALID,
             _ ("The best model can be found only for pre-training a language model, sized by its "
                "model."));
  else if (isnan (plan->goals.budget))
    tl_fail (error, TL_ERROR_INVALID, "goals.budget: %s", _ ("Give a budget first."));
  else if (!is_affordable (plan, run, low, cancellable))
    tl_fail (error, TL_ERROR_INVALID, "goals.budget: %s",
             _ ("The rest of the plan takes the whole budget, or has no total. Raise the budget."));
  else
    {
      while (high > low * CLOSE_ENOUGH)
        {
          const double middle = sqrt (low * high);

          if (is_affordable (plan, run, middle, cancellable))
            low = middle;
          else
            high = middle;
        }

      g_autoptr (TlPlan) best = resize (plan, run, low);
      return tl_estimate_new_after (best, catalogue, NULL, cancellable);
    }
  return NULL;
}
