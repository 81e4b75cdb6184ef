#include "model/size/tl-size.h"
#include "base/tl-statistics.h"

#define SECONDS_PER_HOUR 3600.0

static void
set_hours (TlSize *size, const TlRun *run, double training_hours)
{
  size->training_hours = training_hours;
  size->work_hours = training_hours * (1 + run->evaluation_share) / run->utilization;
}

/* On the GPU that it was measured on; NAN if it is ongoing. */
static double
get_measured_hours (const TlRun *run, double tokens)
{
  if (tl_run_has (run, TL_RUN_HAS_RATE))
    return tokens / (run->tokens_per_second * (tl_run_has_cluster_rate (run) ? 1 : run->gpus))
           / SECONDS_PER_HOUR;
  return tl_run_has (run, TL_RUN_COUNTS_HOURS)
             ? run->gpu_hours * (1 - run->early_stop_share) / run->gpus
             : NAN;
}

TlSize
tl_size_on (const TlRun *run, const TlHardware *hardware, const TlHardware *measured_on)
{
  const TlSpeedRatio ratio =
      tl_run_is_measured (run) ? tl_hardware_compare (hardware, measured_on) : (TlSpeedRatio){ 1 };
  const double speed = ratio.ratio;
  const double gpus = tl_run_has (run, TL_RUN_IS_LOAD) ? run->gpus / speed : run->gpus;
  TlSize size = {
    .tokens = tl_run_get_tokens (run),
    .flop = tl_run_get_tokens (run) * tl_run_get_flop_per_token (run),
    .nodes = tl_nodes_for (gpus, hardware->gpus_per_node),
    .ratio = ratio,
    .memory = { .states_gb = NAN, .total_gb = NAN, .fits = true },
    .speed = { .mfu = NAN },
  };

  if (tl_run_has (run, TL_RUN_IS_MODELLED))
    {
      size.precision = tl_gpu_pick_precision (hardware->gpu, run->precision);
      size.shape = tl_shape_of_run (run);
      size.memory = tl_memory_of_run (run, &size.shape, hardware->gpu);
      tl_size_recalibrate (&size, tl_calibration_get (), run, hardware, measured_on);
    }
  else
    set_hours (&size, run, get_measured_hours (run, size.tokens) / speed);
  return size;
}

static TlSupply
resolve_home (const TlPlan *plan, const TlRun *run)
{
  const int only = tl_plan_find_supplier (plan, run->only_on);

  return tl_supply_resolve (plan, (guint)MAX (only, TL_FIRST_CLOUD));
}

static TlHardware
resolve_measured (const TlPlan *plan, const TlRun *run)
{
  const TlSupply home = resolve_home (plan, run);

  return tl_supply_resolve_measured (plan, run, &home);
}

TlSize
tl_size_run (const TlPlan *plan, const TlRun *run)
{
  const TlHardware home = resolve_home (plan, run).hardware,
                   measured = resolve_measured (plan, run);

  return tl_size_on (run, &home, &measured);
}

static double
get_slowdown (const TlSize *size, const TlRun *run, double deviations)
{
  const TlCalibration *calibration = tl_calibration_get ();
  const int word = run->efficiency.word;

  if (!tl_run_has (run, TL_RUN_IS_MODELLED) || word == TL_NUMBER || deviations == 0)
    return 1;
  if (word == TL_EFFICIENCY_PILOT)
    return exp (deviations * calibration->pilot_scatter);

  const double spread =
      word == TL_EFFICIENCY_TYPICAL
          ? (deviations < 0 ? calibration->typical_under : calibration->typical_over)
          : (deviations < 0 ? calibration->tuned_under : calibration->tuned_over);

  /* No luck makes a GPU beat its peak. */
  return fmax (exp (deviations * spread
                    * (size->speed.lacks_evidence ? calibration->no_evidence_widening : 1)),
               size->speed.mfu);
}

void
tl_size_slow_down (TlSize *size, const TlRun *run, const TlHardware *hardware, double own,
                   double between_chips)
{
  const double chips = size->ratio.spread > 0 ? exp (between_chips * size->ratio.spread) : 1;

  size->work_hours *= get_slowdown (size, run, own) * chips;
  size->ratio.ratio /= chips;
  if (tl_run_has (run, TL_RUN_IS_LOAD))
    size->nodes = tl_nodes_for (run->gpus / size->ratio.ratio, hardware->gpus_per_node);
}

void
tl_size_recalibrate (TlSize *size, const TlCalibration *calibration, const TlRun *run,
                     const TlHardware *hardware, const TlHardware *measured_on)
{
  const double peak = tl_gpu_get_peak_tflops (hardware->gpu, size->precision) * TL_FLOP_PER_TFLOP;

  size->speed = tl_speed_of_run (calibration, run, hardware, measured_on, &size->shape,
                                 size->memory.recompute);
  set_hours (size, run, size->flop / (run->gpus * peak * size->speed.mfu) / SECONDS_PER_HOUR);
}

static void
carry (TlRun *run, const char *key, double value)
{
  const TlField *field = tl_schema_find (&tl_run_schema, key);

  if (tl_field_is_missing (field, run) && value >= field->min && value <= field->max)
    tl_field_put_number (field, run, tl_round_to_figures (value, 4));
}

void
tl_plan_carry_sizes (TlPlan *plan, const TlPlan *before)
{
  for (guint i = 0; i < plan->runs->len && plan->runs->len == before->runs->len; i++)
    {
      const TlRun *old = tl_plan_run (before, i);
      TlRun *run = tl_plan_run (plan, i);

      if (tl_run_has (old, TL_RUN_IS_ONGOING) || run->gpus == 0)
        continue;
      if (run->sizing == old->sizing && run->work_in == old->work_in
          && run->efficiency.word == old->efficiency.word)
        continue;

      /* On the GPU that the new figure will be taken to be for. */
      const TlHardware was_for = resolve_measured (before, old),
                       is_for = resolve_measured (plan, run);
      const TlSize size = tl_size_on (old, &is_for, &was_for);
      const double per_gpu = size.tokens / (size.training_hours * SECONDS_PER_HOUR * run->gpus),
                   kept = 1 - run->early_stop_share;
      const double examples = size.tokens / kept / tl_run_get_example_length (run);

      if (tl_run_has (run, TL_RUN_COUNTS_HOURS))
        carry (run, "gpu_hours", size.training_hours * run->gpus / kept);
      if (tl_run_has (run, TL_RUN_HAS_RATE))
        carry (run, "tokens_per_second",
               per_gpu * (run->rate_of == TL_RATE_OF_GPU ? 1 : run->gpus) * tl_run_get_tokens (run)
                   / size.tokens);
      if (run->work_in != old->work_in && run->work_in == TL_WORK_IN_TOKENS)
        carry (run, "tokens", size.tokens / kept / run->epochs);
      if (run->work_in != old->work_in && run->work_in == TL_WORK_IN_EXAMPLES)
        carry (run, "examples", examples / run->epochs);
      if (run->work_in != old->work_in && run->work_in == TL_WORK_IN_STEPS)
        carry (
            run, "steps",
            examples
                / tl_or (run->batch_size, tl_schema_find (&tl_run_schema, "batch_size")->starter));
      if (run->efficiency.word == TL_EFFICIENCY_PILOT && run->pilot_gpus == 0)
        {
          run->pilot_gpus = MIN (run->gpus, plan->cloud.gpus_per_node);
          carry (run, "pilot_tokens_per_second", per_gpu * run->pilot_gpus);
        }
    }
}
