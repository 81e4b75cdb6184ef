#include "model/tl-size.h"

#define SECONDS_PER_HOUR 3600.0
#define FLOP_PER_TFLOP 1e12

static void
set_hours (TlSize *size, const TlRun *run, double training_hours)
{
  size->training_hours = training_hours;
  size->work_hours = training_hours * (1 + run->evaluation_share) / run->utilization;
}

TlSize
tl_size_run (const TlPlan *plan, const TlRun *run, TlSite site)
{
  const double speed = site == TL_SITE_OWNED ? tl_plan_get_relative_speed (plan) : 1;
  const double gpus = run->sizing == TL_SIZING_STEADY ? run->gpus / speed : run->gpus;
  TlSize size = {
    .tokens = tl_run_get_tokens (run),
    .flop = tl_run_get_tokens (run) * tl_run_get_flop_per_token (run),
    .nodes = tl_nodes_for (gpus, tl_site_get_gpus_per_node (plan, site)),
    .memory = { .states_gb = NAN, .total_gb = NAN, .fits = true },
    .speed = { .mfu = NAN },
  };

  switch (run->sizing)
    {
    case TL_SIZING_MODEL:
      size.precision = tl_gpu_pick_precision (tl_site_get_gpu (plan, site), run->precision);
      size.shape = tl_run_get_shape (run);
      size.memory = tl_run_get_memory (run, &size.shape, tl_site_get_gpu (plan, site));
      tl_size_recalibrate (&size, tl_calibration_get (), plan, run, site);
      break;
    case TL_SIZING_THROUGHPUT:
      set_hours (&size, run,
                 size.tokens
                     / (run->tokens_per_second * (run->rate_of == TL_RATE_OF_GPU ? run->gpus : 1))
                     / SECONDS_PER_HOUR / speed);
      break;
    case TL_SIZING_HOURS:
      set_hours (&size, run, run->gpu_hours * (1 - run->early_stop_share) / run->gpus / speed);
      break;
    case TL_SIZING_STEADY:
      set_hours (&size, run, NAN);
      break;
    }
  return size;
}

void
tl_size_recalibrate (TlSize *size, const TlCalibration *calibration, const TlPlan *plan,
                     const TlRun *run, TlSite site)
{
  const double peak =
      tl_gpu_get_peak_tflops (tl_site_get_gpu (plan, site), size->precision) * FLOP_PER_TFLOP;

  size->speed =
      tl_run_get_speed (calibration, plan, run, site, &size->shape, size->memory.recompute);
  set_hours (size, run, size->flop / (run->gpus * peak * size->speed.mfu) / SECONDS_PER_HOUR);
}

double
tl_nodes_for (double gpus, double gpus_per_node)
{
  return gpus > 1e-9 ? MAX (ceil (gpus / gpus_per_node - 1e-9), 1) : 0;
}
