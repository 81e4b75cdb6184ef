/* How far the model misses the published record. An error is |predicted / published - 1|. */
#include "base/tl-random.h"
#include "calibrate/tl-fit.h"
#include "calibrate/tl-scatter.h"
#include "tl-bench.h"

typedef struct
{
  double median, within_two;
} Score;

static Score
score (double *misses, guint length)
{
  double within_two = 0;

  for (guint i = 0; i < length; i++)
    {
      within_two += fabs (misses[i]) <= log (2);
      misses[i] = fabs (expm1 (misses[i]));
    }
  return (Score){ 100 * tl_bench_median (misses, length), 100 * within_two / length };
}

/* Predicts each family from a fit to the others. With @name_misses, lists those off by over two. */
static Score
leave_families_out (const TlEvidence *evidence, bool whole, TlTerms terms, bool name_misses)
{
  const GArray *cases = whole ? evidence->runs : evidence->benchmarks;
  g_autofree double *misses = tl_leave_families_out (tl_calibration_get (), evidence, whole, terms);

  for (guint i = 0; i < cases->len; i++)
    {
      const TlCase *one = &g_array_index (cases, TlCase, i);

      if (name_misses && fabs (misses[i]) > log (2))
        g_print ("note   %s took %.2f times its prediction\n", one->publication->run.name,
                 exp (-misses[i]));
    }
  return score (misses, cases->len);
}

static void
bench_benchmarks (const GArray *cases)
{
  g_autofree double *speeds = g_new (double, cases->len);
  g_autofree double *sizes = g_new (double, cases->len);
  guint n_sizes = 0;

  for (guint i = 0; i < cases->len; i++)
    {
      const TlCase *one = &g_array_index (cases, TlCase, i);
      const double ratio = one->size.memory.total_gb / one->publication->peak_memory_gb;

      speeds[i] = tl_case_get_miss (one, tl_calibration_get ());
      if (!isnan (ratio))
        sizes[n_sizes++] = log (ratio);
      if (fabs (ratio - 1) > 0.25)
        g_print ("note   %s: %.0f GB predicted, %.0f published\n", one->publication->run.name,
                 one->size.memory.total_gb, one->publication->peak_memory_gb);
    }
  tl_bench_at_most ("Benchmarks with \"tuned\": median error", score (speeds, cases->len).median,
                    12, "%");
  tl_bench_at_most ("Published peak memory: median error", score (sizes, n_sizes).median, 15, "%");
}

static void
bench_chips (void)
{
  g_autoptr (GArray) pairs = tl_evidence_of_pairs ();
  g_autofree double *by_family = tl_leave_pairs_out (tl_calibration_get (), pairs, true);
  g_autofree double *by_job = tl_leave_pairs_out (tl_calibration_get (), pairs, false);
  g_autofree double *by_peaks = g_new (double, pairs->len);
  double held = 0;

  for (guint i = 0; i < pairs->len; i++)
    {
      const TlPair *pair = &g_array_index (pairs, TlPair, i);
      const TlSpeedRatio ratio =
          tl_calibration_compare (tl_calibration_get (), &pair->one->gpu, &pair->other->gpu);

      by_peaks[i] = tl_pair_get_miss_at (pair, 1, 1);
      held += fabs (by_job[i]) <= TL_NORMAL_P90 * ratio.spread;
    }
  tl_bench_at_most ("One chip against another, jobs left out: median error",
                    score (by_job, pairs->len).median, 15, "%");
  tl_bench_at_most ("One chip against another, families left out: median error",
                    score (by_family, pairs->len).median, 25, "%");
  g_print ("note   Of %u pairs, jobs left out, %.0f%% are between P10 and P90\n", pairs->len,
           100 * held / pairs->len);
  g_print ("note   The same pairs by their peaks: median error %.1f%%\n",
           score (by_peaks, pairs->len).median);
}

int
main (void)
{
  static const char *const terms[TL_N_TERMS] = { "experts in \"tuned\"", "size in \"tuned\"",
                                                 "size in \"typical\"" };
  g_autoptr (GArray) runs = tl_evidence_of_runs ();
  g_autoptr (GArray) benchmarks = tl_evidence_of_benchmarks ();
  const TlEvidence evidence = { runs, benchmarks };
  const Score whole = leave_families_out (&evidence, true, TL_KEPT_TERMS, true);

  tl_bench_at_most ("Whole runs, families left out: median error", whole.median, 25, "%");
  tl_bench_at_least ("Whole runs, families left out: within a factor of two", whole.within_two, 90,
                     "%");
  const double held = 100 * tl_judge_scatter (tl_calibration_get (), &evidence);

  tl_bench_at_least ("Whole runs, families left out: between P10 and P90", held, 70, "%");
  tl_bench_at_most ("The same", held, 90, "%");
  bench_chips ();
  bench_benchmarks (benchmarks);
  g_print ("note   Benchmarks, families left out: median error %.1f%%\n",
           leave_families_out (&evidence, false, TL_KEPT_TERMS, false).median);
  for (int i = 0; i < TL_N_TERMS; i++)
    g_print ("note   %s the term for %s: %.1f%%\n",
             (TL_KEPT_TERMS & 1 << i) != 0 ? "Without" : "With", terms[i],
             leave_families_out (&evidence, 1 << i >= TL_TERM_TYPICAL_SIZE, TL_KEPT_TERMS ^ 1 << i,
                                 false)
                 .median);
  return 0;
}
