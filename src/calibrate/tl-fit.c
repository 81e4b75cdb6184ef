#include "calibrate/tl-fit.h"

#include "base/tl-statistics.h"

#define SWEEPS 16
#define HALVINGS 14
/* Misses beyond this count by their size, not its square. Benchmarks have outliers, while whole
 * runs scatter evenly and are too few to waste on a median. */
#define BENCHMARK_SOFTNESS 0.1
#define RUN_SOFTNESS 10.0
#define FIGURES 3

/* Physics: full recomputation repeats the forward pass, a third of the work, though the larger
 * batches that it allows win some back. */
#define LEAST_RECOMPUTE_COST 0.1

static const char *const generations[] = { "ampere", "ada", "hopper", "blackwell", "tpu", NULL };

typedef struct
{
  TlCalibration *calibration;
  const GArray *cases;
  double *weights; /* 0 for those left out */
  double softness;
} Fit;

typedef struct
{
  double *value;
  double min, max;
} Unknown;

static const TlCase *
case_at (const GArray *cases, guint index)
{
  return &g_array_index (cases, TlCase, index);
}

/* Each family weighs the same, or with a @power of a half by the root of its size. */
static double *
weigh (const GArray *cases, const char *left_out, double power)
{
  double *weights = g_new0 (double, cases->len);

  for (guint i = 0; i < cases->len; i++)
    {
      const char *family = case_at (cases, i)->publication->family;
      double kin = 0;

      for (guint j = 0; j < cases->len; j++)
        kin += g_str_equal (case_at (cases, j)->publication->family, family);
      weights[i] = g_strcmp0 (family, left_out) == 0 ? 0 : pow (kin, -power);
    }
  return weights;
}

static double
loss (const Fit *fit)
{
  double sum = 0;

  for (guint i = 0; i < fit->cases->len; i++)
    if (fit->weights[i] > 0)
      sum += fit->weights[i]
             * hypot (tl_case_get_miss (case_at (fit->cases, i), fit->calibration), fit->softness);
  return sum;
}

/* Coordinate descent, by bisection on the slope. An unknown that nothing bears on ends at its
 * least. */
static void
descend (const Fit *fit, const GArray *unknowns)
{
  for (int sweep = 0; sweep < SWEEPS; sweep++)
    for (guint i = 0; i < unknowns->len; i++)
      {
        const Unknown *unknown = &g_array_index (unknowns, Unknown, i);
        double low = unknown->min, high = unknown->max;

        for (int halving = 0; halving < HALVINGS; halving++)
          {
            *unknown->value = (low + high) / 2 + 1e-6;

            const double above = loss (fit);

            *unknown->value = (low + high) / 2;
            *(above >= loss (fit) ? &high : &low) = *unknown->value;
          }
        *unknown->value = tl_round_to_figures (low, FIGURES + 1);
      }
  for (guint i = 0; i < unknowns->len; i++)
    *g_array_index (unknowns, Unknown, i).value =
        tl_round_to_figures (*g_array_index (unknowns, Unknown, i).value, FIGURES);
}

static void
add_unknown (GArray *unknowns, double *value, double min, double max, bool wanted)
{
  if (wanted)
    g_array_append_vals (unknowns, &(Unknown){ value, min, max }, 1);
}

static bool
differ_only_in_gpus (const TlCase *a, const TlCase *b)
{
  const TlRun *small = tl_plan_run (a->plan, 0), *large = tl_plan_run (b->plan, 0);

  return g_str_equal (a->publication->family, b->publication->family)
         && g_str_equal (a->publication->gpu.id, b->publication->gpu.id)
         && small->parameters == large->parameters
         && small->sequence_length == large->sequence_length && small->precision == large->precision
         && small->recompute == large->recompute && small->method == large->method
         && small->gpus >= 8 && large->gpus > small->gpus;
}

/* Larger clusters train larger models, which hides their cost from a joint fit. So it is the median
 * over pairs of benchmarks of one model on two sizes of cluster. */
static double
fit_scaling (const Fit *fit)
{
  g_autoptr (GArray) slopes = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < fit->cases->len; i++)
    for (guint j = 0; j < fit->cases->len && fit->weights[i] > 0; j++)
      if (differ_only_in_gpus (case_at (fit->cases, i), case_at (fit->cases, j)))
        {
          const TlCase *small = case_at (fit->cases, i), *large = case_at (fit->cases, j);
          const double slope = (large->gpu_hours / small->gpu_hours - 1)
                               / log2 ((double)tl_plan_run (large->plan, 0)->gpus
                                       / tl_plan_run (small->plan, 0)->gpus);

          g_array_append_val (slopes, slope);
        }
  g_array_sort (slopes, tl_compare_doubles);
  return tl_round_to_figures (
      fmax (tl_quantile ((const double *)slopes->data, slopes->len, 0.5), 0), FIGURES);
}

static TlGenerationMfu *
generation_at (const TlCalibration *calibration, guint index)
{
  return calibration->generations->pdata[index];
}

/* A generation without evidence is taken to be like Hopper, the newest that has both kinds. */
static const TlGenerationMfu *
get_reference (const TlCalibration *calibration)
{
  return tl_calibration_find_mfu (calibration, &(TlGpu){ .generation = "hopper" });
}

TlCalibration *
tl_fit_benchmarks (const TlEvidence *evidence, TlTerms terms, const char *left_out)
{
  TlCalibration *calibration = tl_record_new (&tl_calibration_schema);
  g_autofree double *weights = weigh (evidence->benchmarks, left_out, 0.5);
  g_autoptr (GArray) unknowns = g_array_new (FALSE, FALSE, sizeof (Unknown));
  const Fit fit = { calibration, evidence->benchmarks, weights, BENCHMARK_SOFTNESS };

  calibration->ethernet_cost = tl_calibration_get ()->ethernet_cost;
  calibration->nvme_cost = tl_calibration_get ()->nvme_cost;
  calibration->selective_cost = tl_calibration_get ()->selective_cost;
  calibration->matrix_share = 0.5;
  calibration->scaling_cost = fit_scaling (&fit);
  for (guint i = 0; i < G_N_ELEMENTS (generations); i++)
    {
      g_ptr_array_add (calibration->generations, tl_record_new (&tl_generation_mfu_schema));
      generation_at (calibration, i)->generation = g_strdup (generations[i]);
      generation_at (calibration, i)->tuned = 0.5;
    }
  for (guint i = 0; i < fit.cases->len; i++)
    tl_calibration_find_mfu (calibration, &case_at (fit.cases, i)->publication->gpu)->benchmarks +=
        weights[i] > 0;

  for (guint i = 0; i < calibration->generations->len; i++)
    add_unknown (unknowns, &generation_at (calibration, i)->tuned, 0.1, 0.9,
                 generation_at (calibration, i)->benchmarks > 0);
  add_unknown (unknowns, &calibration->matrix_share, 0, 1, true);
  add_unknown (unknowns, &calibration->recompute_cost, LEAST_RECOMPUTE_COST, 0.5, true);
  add_unknown (unknowns, &calibration->quantised_cost, 0, 2, true);
  add_unknown (unknowns, &calibration->offload_cost, 0, 4, true);
  add_unknown (unknowns, &calibration->experts_cost, 0, 4, (terms & TL_TERM_EXPERTS) != 0);
  add_unknown (unknowns, &calibration->small_cost, 0, 1, (terms & TL_TERM_SMALL) != 0);
  descend (&fit, unknowns);

  for (guint i = 0; i < calibration->generations->len; i++)
    if (generation_at (calibration, i)->benchmarks == 0)
      generation_at (calibration, i)->tuned = get_reference (calibration)->tuned;
  return calibration;
}

void
tl_fit_runs (TlCalibration *calibration, const TlEvidence *evidence, TlTerms terms,
             const char *left_out)
{
  g_autofree double *weights = weigh (evidence->runs, left_out, 1);
  g_autoptr (GArray) unknowns = g_array_new (FALSE, FALSE, sizeof (Unknown));
  const Fit fit = { calibration, evidence->runs, weights, RUN_SOFTNESS };

  calibration->typical_experts_cost = calibration->typical_small_cost = 0;
  for (guint i = 0; i < calibration->generations->len; i++)
    {
      generation_at (calibration, i)->typical = 0.3;
      generation_at (calibration, i)->runs = 0;
    }
  for (guint i = 0; i < fit.cases->len; i++)
    tl_calibration_find_mfu (calibration, &case_at (fit.cases, i)->publication->gpu)->runs +=
        weights[i] > 0;

  for (guint i = 0; i < calibration->generations->len; i++)
    add_unknown (unknowns, &generation_at (calibration, i)->typical, 0.05, 0.9,
                 generation_at (calibration, i)->runs > 0);
  add_unknown (unknowns, &calibration->typical_experts_cost, 0, 4,
               (terms & TL_TERM_TYPICAL_EXPERTS) != 0);
  add_unknown (unknowns, &calibration->typical_small_cost, 0, 1,
               (terms & TL_TERM_TYPICAL_SMALL) != 0);
  descend (&fit, unknowns);

  for (guint i = 0; i < calibration->generations->len; i++)
    if (generation_at (calibration, i)->runs == 0)
      generation_at (calibration, i)->typical = tl_round_to_figures (
          generation_at (calibration, i)->tuned * get_reference (calibration)->typical
              / get_reference (calibration)->tuned,
          FIGURES);
}

void
tl_calibration_free (TlCalibration *calibration)
{
  tl_record_free (&tl_calibration_schema, calibration);
}
