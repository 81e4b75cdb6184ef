#include "calibrate/tl-fit.h"

#include "base/tl-statistics.h"
#include "catalogue/tl-catalogue.h"

#define SWEEPS 16
#define HALVINGS 14
#define SOFTNESS 0.1 /* misses beyond this count by their size, not its square */
#define FIGURES 3
#define TRIAL_MFU 0.3
#define CHIP_SWEEPS 400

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
  g_ptr_array_set_size (calibration->chips, 0); /* they would hide their generations */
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

/* Many teams' whole runs and benchmarks fix these. Elsewhere the benchmarks are one publisher's,
 * and say more of its tuning than of the chip. */
static bool
is_anchor (const TlGenerationMfu *mfu)
{
  return g_strcmp0 (mfu->generation, "ampere") == 0 || g_strcmp0 (mfu->generation, "hopper") == 0;
}

/* Assumptions: chips without measurements that are more like another chip than like the measured
 * ones of their generation. */
static const struct
{
  const char *id, *like;
} stand_ins[] = {
  /* The same processor with other memory or links. */
  { "v100-32", "v100-16" },
  { "a800", "a100-80" },
  { "h800", "h100-sxm" },
  /* GeForce peaks are capped far below what the memory could feed, so they are easy to reach. */
  { "rtx5090", "rtx4090" },
  /* These have no such cap, and less bandwidth for their peaks than even the H100. */
  { "l4", "h100-sxm" },
  { "l40s", "h100-sxm" },
};

static TlGenerationMfu *
chip_at (const TlCalibration *calibration, guint index)
{
  return calibration->chips->pdata[index];
}

/* NULL if it has no entry of its own. */
static TlGenerationMfu *
find_chip (TlCalibration *calibration, const TlGpu *gpu)
{
  TlGenerationMfu *mfu = open_mfu (calibration, gpu);

  return mfu->gpu != NULL ? mfu : NULL;
}

static TlGenerationMfu *
add_chip (TlCalibration *calibration, const TlGpu *gpu, const TlGenerationMfu *like)
{
  TlGenerationMfu *chip = tl_record_copy (like);

  g_free (chip->generation);
  g_free (chip->gpu);
  chip->generation = g_strdup (gpu->generation);
  chip->gpu = g_strdup (gpu->id);
  g_ptr_array_add (calibration->chips, chip);
  return chip;
}

static bool
link_chip (TlCalibration *calibration, const TlGpu *gpu, const TlGpu *partner)
{
  const TlGenerationMfu *generation = tl_calibration_find_mfu (calibration, gpu);

  if (generation->gpu != NULL
      || (!is_anchor (generation) && find_chip (calibration, partner) == NULL))
    return false;
  add_chip (calibration, gpu, generation)->measurements = 0;
  return true;
}

/* Gives an entry to each chip that a chain of jobs joins to an anchor, and counts its rates. */
static void
link_chips (TlCalibration *calibration, const GArray *pairs)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (bool grew = true; grew;)
    {
      grew = false;
      TL_FOR_EACH (const TlPair, pair, pairs)
        if (link_chip (calibration, &pair->other->gpu, &pair->one->gpu)
            || link_chip (calibration, &pair->one->gpu, &pair->other->gpu))
          grew = true;
    }
  TL_FOR_EACH (const TlPair, pair, pairs)
    {
      const TlJobRate *const rates[] = { pair->one, pair->other };

      for (guint i = 0; i < G_N_ELEMENTS (rates); i++)
        {
          TlGenerationMfu *chip = find_chip (calibration, &rates[i]->gpu);

          if (chip != NULL && g_hash_table_add (seen, tl_unconst (rates[i])))
            chip->measurements++;
        }
    }
}

static double *
get_figure (TlGenerationMfu *mfu, bool tuned)
{
  return tuned ? &mfu->tuned : &mfu->typical;
}

/* A pair, seen from one of its chips. */
typedef struct
{
  double *partner; /* the other chip's MFU */
  double ratio;    /* this chip's MFU over that, as the job has it */
  double weight;
} Link;

static GArray *
list_links (TlCalibration *calibration, const GArray *pairs, const TlGenerationMfu *chip,
            bool tuned)
{
  GArray *links = g_array_new (FALSE, FALSE, sizeof (Link));

  TL_FOR_EACH (const TlPair, pair, pairs)
    {
      TlGenerationMfu *one = open_mfu (calibration, &pair->one->gpu);
      TlGenerationMfu *other = open_mfu (calibration, &pair->other->gpu);
      const double ratio = exp (-tl_pair_get_miss_at (pair, 1, 1));

      if (one == chip)
        g_array_append_vals (links, &(Link){ get_figure (other, tuned), ratio, pair->weight }, 1);
      else if (other == chip)
        g_array_append_vals (links, &(Link){ get_figure (one, tuned), 1 / ratio, pair->weight }, 1);
    }
  return links;
}

/* One step of reweighted least squares, on the same soft loss as the benchmarks'. */
static double
improve_mfu (double mfu, const GArray *links)
{
  double sum = 0, weights = 0;

  TL_FOR_EACH (const Link, link, links)
    {
      const double miss = log (*link->partner * link->ratio / mfu);
      const double weight = link->weight / hypot (miss, SOFTNESS);

      sum += weight * miss;
      weights += weight;
    }
  return mfu * exp (sum / weights);
}

static void
solve_chips (TlCalibration *calibration, const GArray *pairs, bool tuned)
{
  const guint n_chips = calibration->chips->len;
  g_autoptr (GPtrArray) links = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);

  for (guint i = 0; i < n_chips; i++)
    g_ptr_array_add (links, list_links (calibration, pairs, chip_at (calibration, i), tuned));
  for (int sweep = 0; sweep < CHIP_SWEEPS; sweep++)
    for (guint i = 0; i < n_chips; i++)
      if (!is_anchor (chip_at (calibration, i)))
        {
          double *mfu = get_figure (chip_at (calibration, i), tuned);

          *mfu = improve_mfu (*mfu, links->pdata[i]);
        }
  for (guint i = 0; i < n_chips; i++)
    {
      double *mfu = get_figure (chip_at (calibration, i), tuned);

      *mfu = tl_round_to_figures (*mfu, FIGURES);
    }
}

/* A chip's spread is its half of the mean squared miss of its pairs. One pair at the mean of all
 * counts too, because a chip with one job fits it exactly. The fit's own error adds a share that
 * falls with the evidence. */
static void
fit_chip_spreads (TlCalibration *calibration, const GArray *pairs)
{
  double all_squares = 0, all_weights = 0;

  TL_FOR_EACH (const TlPair, pair, pairs)
    {
      all_squares += pair->weight * pow (tl_pair_get_miss (pair, calibration), 2);
      all_weights += pair->weight;
    }
  for (guint i = 0; i < calibration->chips->len; i++)
    {
      TlGenerationMfu *chip = chip_at (calibration, i);
      g_autoptr (GArray) links = list_links (calibration, pairs, chip, false);
      double squares = all_squares / all_weights, weights = 1;

      TL_FOR_EACH (const Link, link, links)
        {
          squares += link->weight * pow (log (*link->partner * link->ratio / chip->typical), 2);
          weights += link->weight;
        }
      chip->spread =
          tl_round_to_figures (sqrt (squares / weights / 2 * (1 + 1 / (weights - 1))), FIGURES);
    }
}

/* One chip's half of the mean squared miss of the peaks, over every two measured chips, with the
 * scatter of their jobs. */
static double
get_assumed_spread (const TlCalibration *calibration)
{
  const guint n_chips = calibration->chips->len;
  double squares = 0;

  for (guint i = 0; i < n_chips; i++)
    for (guint j = 0; j < i; j++)
      {
        const TlGenerationMfu *a = chip_at (calibration, i), *b = chip_at (calibration, j);

        squares += pow (log (a->typical / b->typical), 2) + pow (a->spread, 2) + pow (b->spread, 2);
      }
  return tl_round_to_figures (sqrt (squares / (n_chips * (n_chips - 1))), FIGURES);
}

static void
add_generations_of_chips (TlCalibration *calibration)
{
  for (guint i = 0; i < calibration->chips->len; i++)
    {
      char *name = chip_at (calibration, i)->generation;

      if (tl_calibration_find_mfu (calibration, &(TlGpu){ .generation = name })->generation == NULL)
        {
          TlGenerationMfu *generation = tl_record_new (&tl_generation_mfu_schema);

          generation->generation = g_strdup (name);
          g_ptr_array_insert (calibration->generations, (int)calibration->generations->len - 1,
                              generation);
        }
    }
}

/* For its chips that were not measured: its whole runs, else the geometric mean of the chips that
 * were, else Hopper's figures. */
static void
carry_over (const TlCalibration *calibration, TlGenerationMfu *generation)
{
  const TlGenerationMfu *reference = get_reference (calibration);
  double typical = 1, tuned = 1, count = 0;

  for (guint i = 0; i < calibration->chips->len; i++)
    if (g_strcmp0 (chip_at (calibration, i)->generation, generation->generation) == 0)
      {
        typical *= chip_at (calibration, i)->typical;
        tuned *= chip_at (calibration, i)->tuned;
        count++;
      }
  if (generation->runs == 0 && count > 0)
    {
      typical = pow (typical, 1 / count);
      tuned = pow (tuned, 1 / count);
    }
  else
    {
      typical = generation->runs > 0 ? generation->typical : reference->typical;
      tuned = typical * reference->tuned / reference->typical;
    }
  generation->typical = tl_round_to_figures (typical, FIGURES);
  generation->tuned = tl_round_to_figures (tuned, FIGURES);
  generation->benchmarks = 0;
}

static const TlGpu *
get_listed_gpu (const char *id)
{
  return &tl_catalogue_find_accelerator (tl_catalogue_get_builtin (), id, NULL)->gpu;
}

/* Only the same processor inherits the evidence. */
static void
add_stand_in (TlCalibration *calibration, const TlGpu *gpu, const TlGpu *like,
              double assumed_spread)
{
  if (find_chip (calibration, gpu) != NULL)
    return;

  TlGenerationMfu *chip = add_chip (calibration, gpu, tl_calibration_find_mfu (calibration, like));

  if (!g_str_equal (gpu->generation, like->generation)
      || tl_gpu_get_peak_tflops (gpu, TL_PRECISION_AUTO)
             != tl_gpu_get_peak_tflops (like, TL_PRECISION_AUTO))
    {
      chip->runs = chip->benchmarks = chip->measurements = 0;
      chip->spread = assumed_spread;
    }
}

void
tl_fit_chips (TlCalibration *calibration, const GArray *pairs)
{
  g_ptr_array_set_size (calibration->chips, 0);
  link_chips (calibration, pairs);
  solve_chips (calibration, pairs, false);
  solve_chips (calibration, pairs, true);
  for (guint i = 0; i < calibration->chips->len; i++)
    if (!is_anchor (chip_at (calibration, i)))
      {
        chip_at (calibration, i)->runs = 0;
        chip_at (calibration, i)->benchmarks = chip_at (calibration, i)->measurements;
      }

  add_generations_of_chips (calibration);
  for (guint i = 0; i < calibration->generations->len; i++)
    if (!is_anchor (generation_at (calibration, i)))
      carry_over (calibration, generation_at (calibration, i));
  fit_chip_spreads (calibration, pairs);

  const double assumed_spread = get_assumed_spread (calibration);

  for (guint i = 0; i < calibration->generations->len; i++)
    generation_at (calibration, i)->spread = assumed_spread;
  for (guint i = 0; i < G_N_ELEMENTS (stand_ins); i++)
    add_stand_in (calibration, get_listed_gpu (stand_ins[i].id), get_listed_gpu (stand_ins[i].like),
                  assumed_spread);
}
