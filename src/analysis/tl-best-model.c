#include "analysis/tl-best-model.h"

#include "advice/tl-verdict.h"
#include "base/tl-format.h"
#include "base/tl-statistics.h"
#include "model/size/tl-loss.h"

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
    run->efficiency =
        (TlEither){ TL_NUMBER,
                    CLAMP (tl_size_run (plan, tl_plan_run (plan, index), TL_SITE_CLOUD).speed.mfu,
                           0.001, 1) };
  return variant;
}

static bool
is_affordable (const TlPlan *plan, guint index, double flop)
{
  g_autoptr (TlPlan) variant = resize (plan, index, flop);
  g_autoptr (TlOutcome) outcome = tl_plan_evaluate_chosen (variant);

  return outcome->total <= plan->goals.budget;
}

TlEstimate *
tl_find_best_model (const TlPlan *plan, guint run, GError **error)
{
  double low = LEAST_FLOP, high = MOST_FLOP;

  if (!tl_run_has_loss (tl_plan_run (plan, run)))
    tl_fail (error, TL_ERROR_INVALID,
             _ ("The best model can be found only for pre-training a language model, sized by its "
                "model."));
  else if (isnan (plan->goals.budget))
    tl_fail (error, TL_ERROR_INVALID, "goals.budget: %s", _ ("Give a budget first."));
  else if (!is_affordable (plan, run, low))
    tl_fail (error, TL_ERROR_INVALID, "goals.budget: %s",
             _ ("The rest of the plan takes the whole budget, or has no total. Raise the budget."));
  else
    {
      while (high > low * CLOSE_ENOUGH)
        {
          const double middle = sqrt (low * high);

          *(is_affordable (plan, run, middle) ? &low : &high) = middle;
        }

      g_autoptr (TlPlan) best = resize (plan, run, low);
      return tl_estimate_new (best);
    }
  return NULL;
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
                            tl_keep (s, tl_format_fixed (tl_run_predict_loss (resized), 3))));
  tl_keep (sentences,
           g_strdup_printf (
               outcome->on_time ? _ ("The plan would cost %s and end on %s.")
                                : _ ("The plan would cost %s and end on %s, after the deadline."),
               tl_keep (s, tl_format_money_short (outcome->total, best->plan->currency)),
               tl_keep (s, tl_outcome_describe_finish (outcome, best->plan, TL_DATE_LONG))));
  if (!outcome->feasible)
    tl_keep (sentences, g_strdup (_ ("It would need more GPUs to fit.")));
  tl_keep (sentences, g_strdup (_ ("A smaller model trained for longer is cheaper to serve.")));
  return tl_scratch_join (sentences, " ");
}
