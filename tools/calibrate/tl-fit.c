#include "calibrate/tl-fit.h"

#include "base/tl-statistics.h"

#define SWEEPS 16
#define HALVINGS 14
#define SOFTNESS 0.1 /* misses beyond this count by their size, not its square */
#define FIGURES 3
#define TRIAL_MFU 0.3

/* The effect of size within a team rests on a handful of families, and between teams there is
 * almost none. At full strength it puts more runs out by a factor of two. */
#define SIZE_SHRINKAGE 0.5

/* Physics: full recomputation repeats the forward pass, a third of the work, though the larger
 * batches that it allows win some back. */
#define LEAST_RECOMPUTE_COST 0.1

static TlGenerationMfu *
open_mfu (TlCalibration *calibration, const TlGpu *gpu)
{
  return tl_unconst (tl_calibration_find_mfu (calibration, gpu));
}

static const char *const generations[] = { "ampere", "ada", "hopper", "blackwell", "tpu", NULL };

typedef struct
{
  TlCalibration *calibration;
  const GArray *cases;
  double *weights; /* 0 for those left out */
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

/* A family weighs by the root of its size. */
static double *
weigh (const GArray *cases, const char *left_out)
{
  double *weights = g_new0 (double, cases->len);

  for (guint i = 0; i < cases->len; i++)
    {
      const char *family = case_at (cases, i)->publication->family;
      double kin = 0;

      for (guint j = 0; j < cases->len; j++)
        kin += g_str_equal (case_at (cases, j)->publication->family, family);
      weights[i] = g_strcmp0 (family, left_out) == 0 ? 0 : 1 / sqrt (kin);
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
             * hypot (tl_case_get_miss (case_at (fit->cases, i), fit->calibration), SOFTNESS);
  return sum;
}

/* Coordinate descent, by bisection on the slope. An unknown that nothing bears on ends at its
 * least. */
static void
descend (const Fit *fit, const GArray *unknowns)
{
  for (int sweep = 0; sweep < SWEEPS; sweep++)
    TL_FOR_EACH (const Unknown, unknown, unknowns)
      {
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

/* Empties @values. */
static double
take_median (GArray *values)
{
  g_array_sort (values, tl_compare_doubles);

  const double median = tl_quantile ((const double *)values->data, values->len, 0.5);

  g_array_set_size (values, 0);
  return median;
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
  return tl_round_to_figures (fmax (take_median (slopes), 0), FIGURES);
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
  g_autofree double *weights = weigh (evidence->benchmarks, left_out);
  g_autoptr (GArray) unknowns = g_array_new (FALSE, FALSE, sizeof (Unknown));
  const Fit fit = { calibration, evidence->benchmarks, weights };

  calibration->ethernet_cost = tl_calibration_get ()->ethernet_cost;
  calibration->nvme_cost = tl_calibration_get ()->nvme_cost;
  calibration->selective_cost = tl_calibration_get ()->selective_cost;
  calibration->pilot_scatter = tl_calibration_get ()->pilot_scatter;
  calibration->no_evidence_widening = tl_calibration_get ()->no_evidence_widening;
  calibration->matrix_share = 0.5;
  calibration->scaling_cost = fit_scaling (&fit);
  for (guint i = 0; i < G_N_ELEMENTS (generations); i++)
    {
      g_ptr_array_add (calibration->generations, tl_record_new (&tl_generation_mfu_schema));
      generation_at (calibration, i)->generation = g_strdup (generations[i]);
      generation_at (calibration, i)->tuned = 0.5;
    }
  for (guint i = 0; i < fit.cases->len; i++)
    open_mfu (calibration, &case_at (fit.cases, i)->publication->gpu)->benchmarks += weights[i] > 0;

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

/* Adds to @values what one run says, alone or beside the others of its family. */
typedef void (*Observer) (const TlCalibration *calibration, const GArray *runs, const TlCase *one,
                          GArray *values);

/* The median over families of each family's median, so that no team outweighs another. With a
 * @generation, only its runs count, and it is told how many they are. */
static double
survey_families (const TlCalibration *calibration, const GArray *runs, const char *left_out,
                 TlGenerationMfu *generation, Observer observe)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) medians = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < runs->len; i++)
    {
      char *family = case_at (runs, i)->publication->family;

      if (g_strcmp0 (family, left_out) == 0 || !g_hash_table_add (seen, family))
        continue;
      for (guint j = i; j < runs->len; j++)
        if (g_str_equal (case_at (runs, j)->publication->family, family)
            && (generation == NULL
                || generation
                       == tl_calibration_find_mfu (calibration,
                                                   &case_at (runs, j)->publication->gpu)))
          observe (calibration, runs, case_at (runs, j), values);
      if (generation != NULL)
        generation->runs += (int)values->len;
      if (values->len > 0)
        g_array_append_vals (medians, &(double){ take_median (values) }, 1);
    }
  return take_median (medians);
}

static void
observe_miss (const TlCalibration *calibration, const GArray *runs, const TlCase *one,
              GArray *values)
{
  g_array_append_vals (values, &(double){ tl_case_get_miss (one, calibration) }, 1);
}

/* Teams differ more than sizes do, so size is judged on one team's runs on one generation. */
static void
observe_size (const TlCalibration *calibration, const GArray *runs, const TlCase *one,
              GArray *values)
{
  for (guint i = 0; i < runs->len; i++)
    {
      const TlCase *other = case_at (runs, i);
      const double ratio = other->size.shape.active_parameters / one->size.shape.active_parameters;

      if (ratio >= 2 && g_str_equal (other->publication->family, one->publication->family)
          && g_str_equal (other->publication->gpu.generation, one->publication->gpu.generation))
        g_array_append_vals (
            values,
            &(double){ (tl_case_get_miss (other, calibration) - tl_case_get_miss (one, calibration))
                       / log (ratio) },
            1);
    }
}

void
tl_fit_runs (TlCalibration *calibration, const TlEvidence *evidence, TlTerms terms,
             const char *left_out)
{
  calibration->typical_size_exponent = 0;
  for (guint i = 0; i < calibration->generations->len; i++)
    {
      generation_at (calibration, i)->typical = TRIAL_MFU;
      generation_at (calibration, i)->runs = 0;
    }
  if ((terms & TL_TERM_TYPICAL_SIZE) != 0)
    calibration->typical_size_exponent = tl_round_to_figures (
        fmax (SIZE_SHRINKAGE
                  * survey_families (calibration, evidence->runs, left_out, NULL, observe_size),
              0),
        FIGURES);

  /* Hours are inverse to the MFU, so the median miss says what it should have been. */
  for (guint i = 0; i < calibration->generations->len; i++)
    generation_at (calibration, i)->typical = tl_round_to_figures (
        TRIAL_MFU
            * exp (survey_families (calibration, evidence->runs, left_out,
                                    generation_at (calibration, i), observe_miss)),
        FIGURES);
  for (guint i = 0; i < calibration->generations->len; i++)
    if (generation_at (calibration, i)->runs == 0)
      generation_at (calibration, i)->typical = tl_round_to_figures (
          generation_at (calibration, i)->tuned * get_reference (calibration)->typical
              / get_reference (calibration)->tuned,
          FIGURES);
}
