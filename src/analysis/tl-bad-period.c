#include "analysis/tl-bad-period.h"

#include "analysis/tl-risk.h"
#include "analysis/tl-unknowns.h"
#include "base/tl-statistics.h"

#define MOST_TRIALS 400

typedef struct
{
  const TlEstimate *estimate;
  TlPeriodLength length;
} Question;

double
tl_outcome_get_dearest_period (const TlOutcome *outcome, TlPeriodLength length)
{
  if (!tl_outcome_has_total (outcome))
    return INFINITY;

  g_autoptr (GArray) periods = tl_ledger_sum_periods (outcome->ledger, outcome->plan, 0,
                                                      tl_period_length_get_months (length));
  double most = 0;

  TL_FOR_EACH (const TlPeriod, period, periods)
    most = fmax (most, tl_period_get_outlay (period));
  return most;
}

static void *
try_periods (const void *data)
{
  const TlEstimate *estimate = ((const Question *)data)->estimate;
  const TlPeriodLength length = ((const Question *)data)->length;
  const guint trials = MIN (tl_estimate_count_trials (estimate, TL_FINE), MOST_TRIALS);
  g_autoptr (TlUnknowns) unknowns = tl_unknowns_new (estimate->workload);
  g_autofree double *dearest = g_new0 (double, trials);

  for (guint trial = 0; trial < trials && !g_cancellable_is_cancelled (estimate->cancellable);
       trial++)
    {
      g_autoptr (TlWorkload) drawn = tl_unknowns_draw_trial (
          unknowns, false, tl_random_branch ((TlRandom){ TL_USUAL_SEED }, trial));
      g_autoptr (TlOutcome) outcome =
          tl_outcome_new (drawn, &tl_estimate_get_chosen (estimate)->placement.decision);

      dearest[trial] = tl_outcome_get_dearest_period (outcome, length);
    }
  qsort (dearest, trials, sizeof (double), tl_compare_doubles);
  return g_memdup2 (&(double){ tl_quantile (dearest, trials, 0.9) }, sizeof (double));
}

double
tl_bad_period_find (const TlEstimate *estimate, TlPeriodLength length)
{
  g_autofree char *key = g_strdup_printf ("bad period %d %u", length, estimate->chosen);

  return *(const double *)tl_memo_recall (estimate->memo, key, try_periods,
                                          &(Question){ estimate, length }, g_free,
                                          estimate->cancellable);
}
