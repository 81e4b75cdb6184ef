#include "calibrate/tl-scatter.h"
#include "base/tl-line.h"
#include "base/tl-random.h"
#include "base/tl-statistics.h"
#include "model/survive/tl-survive.h"

#define FIGURES 3

static const TlCase *
case_at (const GArray *cases, guint index)
{
  return &g_array_index (cases, TlCase, index);
}

static bool
is_of (const GArray *cases, guint index, const char *family)
{
  return g_strcmp0 (case_at (cases, index)->publication->family, family) == 0;
}

/* Of the logarithm of billed hours: a Poisson count of faults, each losing an even share of a
 * piece. */
static double
get_fault_variance (const TlCase *one)
{
  const TlHazards hazards =
      tl_hazards_for (&one->plan->failures, tl_plan_run (one->plan, 0), one->size.nodes, NULL);
  const TlSurvival survival = tl_survive (&hazards, one->size.work_hours, 0);

  return survival.interruptions
         * (pow (survival.interval / 2 + hazards.restart, 2) + pow (survival.interval, 2) / 12)
         / pow (survival.billed, 2);
}

/* The standard deviations below and above. A run that took longer has a negative miss. */
static TlPoint
measure (const GArray *cases, const double *misses, const char *left_out, bool has_faults)
{
  g_autoptr (GArray) logs = g_array_new (FALSE, FALSE, sizeof (double));
  double explained = 0;

  for (guint i = 0; i < cases->len; i++)
    if (!is_of (cases, i, left_out))
      {
        g_array_append_vals (logs, &(double){ -misses[i] }, 1);
        explained += has_faults ? get_fault_variance (case_at (cases, i)) : 0;
      }
  g_array_sort (logs, tl_compare_doubles);

  const double under = fmin (tl_quantile ((const double *)logs->data, logs->len, 0.1), 0)
                       / TL_NORMAL_P90,
               over = fmax (tl_quantile ((const double *)logs->data, logs->len, 0.9), 0)
                      / TL_NORMAL_P90;

  return (TlPoint){
    tl_round_to_figures (sqrt (fmax (under * under - explained / logs->len, 0)), FIGURES),
    tl_round_to_figures (sqrt (fmax (over * over - explained / logs->len, 0)), FIGURES)
  };
}

/* One less the ratio of the mean squared gaps within families and between them. */
static double
measure_sharing (const GArray *cases, const double *misses)
{
  double gaps[2] = { 0 }, pairs[2] = { 0 };

  for (guint i = 0; i < cases->len; i++)
    for (guint j = 0; j < i; j++)
      {
        const bool are_kin = is_of (cases, j, case_at (cases, i)->publication->family);

        gaps[are_kin] += pow (misses[i] - misses[j], 2);
        pairs[are_kin]++;
      }
  return tl_round_to_figures (
      CLAMP (1 - gaps[true] / pairs[true] / (gaps[false] / pairs[false]), 0, 1), 2);
}

double *
tl_leave_families_out (const TlCalibration *calibration, const TlEvidence *evidence, bool whole,
                       TlTerms terms)
{
  const GArray *cases = whole ? evidence->runs : evidence->benchmarks;
  g_autoptr (GHashTable) fits =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, tl_record_free);
  double *misses = g_new0 (double, cases->len);

  for (guint i = 0; i < cases->len; i++)
    {
      char *family = case_at (cases, i)->publication->family;

      if (!g_hash_table_contains (fits, family))
        {
          TlCalibration *fit =
              whole ? tl_record_copy (calibration) : tl_fit_benchmarks (evidence, terms, family);

          if (whole)
            tl_fit_runs (fit, evidence, terms, family);
          g_hash_table_insert (fits, family, fit);
        }
      misses[i] = tl_case_get_miss (case_at (cases, i), g_hash_table_lookup (fits, family));
    }
  return misses;
}

void
tl_fit_scatter (TlCalibration *calibration, const TlEvidence *evidence)
{
  g_autofree double *runs = tl_leave_families_out (calibration, evidence, true, TL_KEPT_TERMS);
  g_autofree double *benchmarks =
      tl_leave_families_out (calibration, evidence, false, TL_KEPT_TERMS);
  const TlPoint typical = measure (evidence->runs, runs, NULL, true),
                tuned = measure (evidence->benchmarks, benchmarks, NULL, false);

  calibration->typical_under = typical.x;
  calibration->typical_over = typical.y;
  calibration->tuned_under = tuned.x;
  calibration->tuned_over = tuned.y;
  calibration->shared_scatter = measure_sharing (evidence->runs, runs);
}

double
tl_judge_scatter (const TlCalibration *calibration, const TlEvidence *evidence)
{
  const GArray *runs = evidence->runs;
  g_autofree double *misses = tl_leave_families_out (calibration, evidence, true, TL_KEPT_TERMS);
  double held = 0;

  for (guint i = 0; i < runs->len; i++)
    {
      const TlPoint spread = measure (runs, misses, case_at (runs, i)->publication->family, true);

      held += fabs (misses[i]) <= TL_NORMAL_P90
                                      * sqrt (pow (misses[i] > 0 ? spread.x : spread.y, 2)
                                              + get_fault_variance (case_at (runs, i)));
    }
  return held / runs->len;
}

double *
tl_leave_pairs_out (const TlCalibration *calibration, const GArray *pairs, bool whole_family)
{
  double *misses = g_new0 (double, pairs->len);

  for (guint i = 0; i < pairs->len; i++)
    {
      const TlPair *pair = &g_array_index (pairs, TlPair, i);
      g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (TlPair));
      g_autoptr (TlCalibration) fit = tl_record_copy (calibration);

      TL_FOR_EACH (const TlPair, other, pairs)
        if (!g_str_equal (other->one->family, pair->one->family)
            || (!whole_family && !g_str_equal (other->one->job, pair->one->job)))
          g_array_append_vals (others, other, 1);
      tl_fit_chips (fit, others);
      misses[i] = tl_pair_get_miss (pair, fit);
    }
  return misses;
}
