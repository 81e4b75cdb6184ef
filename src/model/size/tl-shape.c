#include "model/size/tl-shape.h"

/* A transformer has about 12 L h^2 parameters, and published ones are about 120 times as wide as
 * they are deep. The rest are assumptions. */
#define PARAMETERS_PER_SQUARE 12
#define WIDTH_PER_LAYER 120
#define HEAD_SIZE 128
#define USUAL_SEQUENCE 2048
#define USUAL_SAMPLE_POSITIONS 256
#define SMALL_VOCABULARY 50000
#define LARGE_VOCABULARY 100000
#define LARGE_MODEL 1e9
#define MOSTLY_ACTIVE 0.8

/* Adapters on a layer's seven matrices have rank x (inputs + outputs), which sums to about 19 h. */
#define ADAPTER_WIDTHS 19

/* A checkpoint holds 16-bit weights, their 32-bit masters and Adam's two moments. */
#define WEIGHT_BYTES 2.0
#define CHECKPOINT_BYTES 14.0

static double
given_or (int value, double usual)
{
  return value > 0 ? value : usual;
}

TlShape
tl_shape_of_run (const TlRun *run)
{
  const double active = tl_or (run->active_parameters, run->parameters);
  const bool by_sample = !isnan (run->flop_per_sample);
  TlShape shape = {
    .active_parameters = active,
    .has_experts = active < MOSTLY_ACTIVE * run->parameters,
    .is_assumed = run->layers == 0 || run->hidden_size == 0
                  || (run->sequence_length == 0
                      && !(run->work_in != TL_WORK_IN_TOKENS && run->tokens_per_example > 0)),
    .vocabulary = given_or (run->vocabulary, by_sample              ? 0
                                             : active < LARGE_MODEL ? SMALL_VOCABULARY
                                                                    : LARGE_VOCABULARY),
    .sequence_length =
        given_or (run->sequence_length, by_sample ? USUAL_SAMPLE_POSITIONS
                                        : run->work_in != TL_WORK_IN_TOKENS
                                            ? tl_or (run->tokens_per_example, USUAL_SEQUENCE)
                                            : USUAL_SEQUENCE),
  };

  shape.hidden_size =
      given_or (run->hidden_size,
                ceil (run->layers > 0 ? sqrt (active / PARAMETERS_PER_SQUARE / run->layers)
                                      : cbrt (active * WIDTH_PER_LAYER / PARAMETERS_PER_SQUARE)));
  shape.layers = given_or (
      run->layers,
      ceil (active / PARAMETERS_PER_SQUARE / (shape.hidden_size * shape.hidden_size) - 0.5 + 1e-9));
  shape.layers = MAX (shape.layers, 1);
  shape.heads = given_or (run->attention_heads, ceil (shape.hidden_size / HEAD_SIZE));
  shape.trained_parameters =
      tl_run_freezes_weights (run) ? fmin (
          ADAPTER_WIDTHS * shape.hidden_size * shape.layers * run->lora_rank, run->parameters)
                                   : run->parameters;
  return shape;
}

double
tl_run_get_example_length (const TlRun *run)
{
  const bool by_model = tl_run_has (run, TL_RUN_IS_MODELLED);

  if (by_model && !isnan (run->flop_per_sample))
    return 1;
  if (run->work_in != TL_WORK_IN_TOKENS && !isnan (run->tokens_per_example))
    return run->tokens_per_example;
  return by_model ? given_or (run->sequence_length, USUAL_SEQUENCE) : 1;
}

double
tl_run_get_tokens (const TlRun *run)
{
  const double tokens =
      run->work_in == TL_WORK_IN_TOKENS
          ? run->tokens * run->epochs
          : tl_run_get_example_length (run)
                * (run->work_in == TL_WORK_IN_EXAMPLES ? run->examples * run->epochs
                                                       : run->steps * run->batch_size);

  return tl_run_has (run, TL_RUN_COUNTS_TOKENS) ? tokens * (1 - run->early_stop_share) : NAN;
}

double
tl_run_get_steps (const TlRun *run)
{
  return tl_run_get_tokens (run) / (run->batch_size * tl_run_get_example_length (run));
}

/* Forward 2, backward 4. Frozen weights need no gradient of their own, which saves 2. */
double
tl_run_get_flop_per_parameter (const TlRun *run)
{
  return tl_run_freezes_weights (run) ? 4 : 6;
}

double
tl_run_get_attention_flop (const TlRun *run)
{
  return tl_run_has (run, TL_RUN_IS_MODELLED)
             ? 12.0 * run->layers * run->hidden_size * run->sequence_length
             : 0;
}

double
tl_run_get_flop_per_token (const TlRun *run)
{
  if (tl_run_has (run, TL_RUN_IS_MODELLED) && !isnan (run->flop_per_sample))
    return run->flop_per_sample;
  return tl_run_get_flop_per_parameter (run) * tl_or (run->active_parameters, run->parameters)
         + tl_run_get_attention_flop (run);
}

double
tl_run_get_checkpoint_gb (const TlRun *run)
{
  const bool has_parameters = tl_run_has (run, TL_RUN_COUNTS_TOKENS) && !isnan (run->parameters);

  if (tl_run_has (run, TL_RUN_IS_ONGOING))
    return NAN;
  return tl_or (run->checkpoint_gb,
                has_parameters ? CHECKPOINT_BYTES * tl_shape_of_run (run).trained_parameters / 1e9
                               : NAN);
}

double
tl_run_get_weights_gb (const TlRun *run)
{
  return tl_run_get_checkpoint_gb (run) * WEIGHT_BYTES / CHECKPOINT_BYTES;
}
