#include "model/tl-size.h"

#include "model/tl-calibration.h"

#define SECONDS_PER_HOUR 3600.0
#define FLOP_PER_TFLOP 1e12

static double
flop_per_token (const TlRun *run)
{
  /* Forward 2, backward 4. Frozen weights need no gradient of their own, which saves 2. */
  const double per_parameter =
      run->method == TL_METHOD_LORA || run->method == TL_METHOD_QLORA ? 4 : 6;
  const double attention = 12.0 * run->layers * run->hidden_size * run->sequence_length;

  return per_parameter * tl_or (run->active_parameters, run->parameters) + attention;
}

static void
size_by_model (TlSize *size, const TlRun *run, const TlGpu *gpu)
{
  size->flop = flop_per_token (run) * run->tokens * run->epochs;
  size->precision = tl_gpu_pick_precision (gpu, run->precision);
  size->mfu = run->efficiency.word == TL_NUMBER             ? run->efficiency.number
              : run->efficiency.word == TL_EFFICIENCY_TUNED ? tl_calibration_get_mfu (gpu)->tuned
                                                            : tl_calibration_get_mfu (gpu)->typical;
  size->work_hours =
      size->flop
      / (run->gpus * tl_gpu_get_peak_tflops (gpu, size->precision) * FLOP_PER_TFLOP * size->mfu)
      / SECONDS_PER_HOUR;
}

TlSize
tl_size_run (const TlPlan *plan, const TlRun *run, TlSite site)
{
  const double speed = site == TL_SITE_OWNED ? tl_plan_get_relative_speed (plan) : 1;
  const double gpus = run->sizing == TL_SIZING_STEADY ? run->gpus / speed : run->gpus;
  TlSize size = { .flop = NAN,
                  .work_hours = NAN,
                  .mfu = NAN,
                  .nodes = tl_nodes_for (gpus, tl_site_get_gpus_per_node (plan, site)) };

  switch (run->sizing)
    {
    case TL_SIZING_MODEL:
      size_by_model (&size, run, tl_site_get_gpu (plan, site));
      break;
    case TL_SIZING_THROUGHPUT:
      size.flop = flop_per_token (run) * run->tokens * run->epochs;
      size.work_hours =
          run->tokens * run->epochs
          / (run->tokens_per_second * (run->rate_of == TL_RATE_OF_GPU ? run->gpus : 1))
          / SECONDS_PER_HOUR / speed;
      break;
    case TL_SIZING_HOURS:
      size.work_hours = run->gpu_hours / run->gpus / speed;
      break;
    case TL_SIZING_STEADY:
      break;
    }
  size.work_hours /= run->utilization;
  return size;
}

const TlGpu *
tl_site_get_gpu (const TlPlan *plan, TlSite site)
{
  return site == TL_SITE_OWNED ? tl_plan_get_owned_gpu (plan) : &plan->cloud.gpu;
}

int
tl_site_get_gpus_per_node (const TlPlan *plan, TlSite site)
{
  return site == TL_SITE_OWNED ? tl_plan_get_owned_gpus_per_node (plan) : plan->cloud.gpus_per_node;
}

double
tl_nodes_for (double gpus, double gpus_per_node)
{
  return gpus > 1e-9 ? MAX (ceil (gpus / gpus_per_node - 1e-9), 1) : 0;
}
