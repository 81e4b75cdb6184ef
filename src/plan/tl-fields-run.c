/* The inputs of a run. */
#include "plan/tl-fields.h"

static bool
by_model (const TlPlan *plan, const void *run)
{
  return ((const TlRun *)run)->sizing == TL_SIZING_MODEL;
}
static bool
by_throughput (const TlPlan *plan, const void *run)
{
  return ((const TlRun *)run)->sizing == TL_SIZING_THROUGHPUT;
}
static bool
by_tokens (const TlPlan *plan, const void *run)
{
  return by_model (plan, run) || by_throughput (plan, run);
}
static bool
by_hours (const TlPlan *plan, const void *run)
{
  return ((const TlRun *)run)->sizing == TL_SIZING_HOURS;
}
static bool
is_steady (const TlPlan *plan, const void *run)
{
  return ((const TlRun *)run)->sizing == TL_SIZING_STEADY;
}
static bool
has_an_end (const TlPlan *plan, const void *run)
{
  return !is_steady (plan, run);
}
static bool
may_follow (const TlPlan *plan, const void *run)
{
  return has_an_end (plan, run) && plan->runs->len > 1;
}

/* clang-format off */
static const TlChoice sizings[] = {
  { "model", N_("Model and Data") }, { "throughput", N_("Measured Rate") },
  { "hours", N_("GPU-Hours") }, { "steady", N_("Steady Use") }, { 0 },
};
static const TlChoice methods[] = {
  { "pretrain", N_("Pre-Training") }, { "finetune", N_("Full Fine-Tuning") },
  { "lora", N_("LoRA") }, { "qlora", N_("QLoRA") }, { 0 },
};
static const TlChoice efficiencies[] = { { "typical", N_("Typical") }, { "tuned", N_("Tuned") }, { 0 } };
static const TlChoice rates[] = { { "cluster", N_("The Whole Cluster") }, { "gpu", N_("One GPU") }, { 0 } };

static const TlField fields[] = {
  { TL_TEXT (TlRun, name), .presence = TL_REQUIRED,
    .label = N_("Name"), .help = N_("As it appears in tables and charts.") },
  { TL_CHOICE (TlRun, sizing, sizings), .always_saved = true,
    .label = N_("Size It By"), .help = N_("A rate or hours that you measured beat any estimate.") },
  { TL_WHOLE (TlRun, gpus), RANGE (TL_UNIT_GPUS, 1, TL_MAX_GPUS), REQUIRED (8),
    .label = N_("GPUs"), .help = N_("Whole nodes are billed; most hold 8.") },

  { TL_CHOICE (TlRun, method, methods), .applies = by_model,
    .label = N_("Method"), .help = N_("LoRA and QLoRA need a third less compute a token.") },
  { TL_REAL (TlRun, parameters), RANGE (TL_UNIT_LARGE, 1, 1e14), REQUIRED (7e9), .applies = by_model,
    .label = N_("Parameters"), .help = N_("All of them, such as 125M, 8B or 70B.") },
  { TL_REAL (TlRun, active_parameters), RANGE (TL_UNIT_LARGE, 1, 1e14), OPTIONAL (N_("All")), .applies = by_model,
    .label = N_("Active Parameters"), .help = N_("Those a token passes through in a mixture of experts.") },
  { TL_REAL (TlRun, tokens), RANGE (TL_UNIT_LARGE, 1, 1e16), REQUIRED (1e9), .applies = by_tokens,
    .label = N_("Tokens or Samples"), .help = N_("In one epoch: 10M to 1B to fine-tune, 1T to 15T to pre-train.") },
  { TL_REAL (TlRun, epochs), RANGE (TL_UNIT_NONE, 0.001, 1e6), .fallback = 1, .applies = by_tokens,
    .label = N_("Epochs"), .help = N_("Passes over the data: 1 to 3 for text, up to 300 for images.") },
  { TL_WHOLE (TlRun, layers), RANGE (TL_UNIT_NONE, 1, 1e4), OPTIONAL (N_("Unknown")), .applies = by_model,
    .label = N_("Layers"), .help = N_("32 for an 8B model, 80 for 70B.") },
  { TL_WHOLE (TlRun, hidden_size), RANGE (TL_UNIT_NONE, 1, 1e6), OPTIONAL (N_("Unknown")), .applies = by_model,
    .label = N_("Hidden Size"), .help = N_("4,096 for an 8B model, 8,192 for 70B.") },
  { TL_WHOLE (TlRun, attention_heads), RANGE (TL_UNIT_NONE, 1, 1e4), OPTIONAL (N_("Unknown")), .applies = by_model,
    .label = N_("Attention Heads"), .help = N_("32 for an 8B model, 64 for 70B.") },
  { TL_WHOLE (TlRun, sequence_length), RANGE (TL_UNIT_NONE, 1, 1e8), OPTIONAL (N_("Unknown")), .applies = by_model,
    .label = N_("Sequence Length"), .help = N_("Often 2,048 to 8,192 tokens. With layers and hidden size, it adds the work of attention.") },
  { TL_CHOICE (TlRun, precision, tl_precision_choices), .applies = by_model,
    .label = N_("Precision"), .help = N_("16-bit means BF16, or FP16 on a GPU without it.") },
  { TL_EITHER (TlRun, efficiency, efficiencies), SHARE (0.001, 1), .starter = 0.35, .applies = by_model,
    .label = N_("Efficiency"), .help = N_("The share of the GPU’s peak that is used (MFU). Whole runs typically reach 20 to 40%, tuned benchmarks 35 to 55%.") },
  { TL_REAL (TlRun, tokens_per_second), RANGE (TL_UNIT_PER_SECOND, 1e-6, 1e13), REQUIRED (10000), .applies = by_throughput,
    .label = N_("Measured Rate"), .help = N_("Tokens or samples a second, on the cloud’s GPU.") },
  { TL_CHOICE (TlRun, rate_of, rates), .applies = by_throughput,
    .label = N_("Rate Is For"), .help = N_("Check your log: trainers report either.") },
  { TL_REAL (TlRun, gpu_hours), RANGE (TL_UNIT_GPU_HOURS, 1e-6, 1e12), REQUIRED (1000), .applies = by_hours,
    .label = N_("GPU-Hours"), .help = N_("For one copy, on the cloud’s GPU, before failures.") },
  { TL_REAL (TlRun, busy_share), SHARE (0, 1), .fallback = 1, .applies = is_steady,
    .label = N_("Busy"), .help = N_("The share of every day in which these GPUs are wanted. List spikes as runs of their own.") },

  { TL_REAL (TlRun, utilization), SHARE (0.001, 1), .fallback = 1, .applies = has_an_end,
    .label = N_("Time Spent Training"), .help = N_("What data loading, evaluation and stragglers leave: 70 to 100%. “Typical” efficiency already allows for them.") },
  { TL_REAL (TlRun, setup_hours), RANGE (TL_UNIT_HOURS, 0, 1e5), .applies = has_an_end,
    .label = N_("Set-Up Time"), .help = N_("Billed in each copy for setting up and debugging: from minutes to a day or two.") },
  { TL_FLAG (TlRun, interruptible), .fallback = true,
    .label = N_("May Use Spot"), .help = N_("Turn off for work that cannot resume from a checkpoint.") },
  { TL_FLAG (TlRun, stays_on_prem),
    .label = N_("Must Stay On-Prem"), .help = N_("It waits for owned nodes, however long that takes.") },
  { TL_REAL (TlRun, start_day), RANGE (TL_UNIT_DAYS, 0, 3660),
    .label = N_("Starts After"), .help = N_("Counted from the plan’s start; 0 is the first day.") },
  { TL_TEXT (TlRun, after), .names_from = "runs", OPTIONAL (N_("Nothing")), .applies = may_follow,
    .label = N_("Waits For"), .help = N_("It starts when the last copy of that run has ended.") },
  { TL_WHOLE (TlRun, count), RANGE (TL_UNIT_NONE, 1, TL_MAX_COPIES), OPTIONAL (N_("Automatic")), .applies = has_an_end,
    .label = N_("Copies"), .help = N_("One after another. Left empty: one, or all the repeats within the horizon.") },
  { TL_WHOLE (TlRun, every_months), RANGE (TL_UNIT_MONTHS, 1, TL_MAX_MONTHS), OPTIONAL (N_("Never")), .applies = has_an_end,
    .label = N_("Repeat by Months"), .help = N_("A new copy this often: 1 is monthly, 3 quarterly.") },
  { TL_REAL (TlRun, every_days), RANGE (TL_UNIT_DAYS, 0.001, 3660), OPTIONAL (N_("Never")), .applies = has_an_end,
    .label = N_("Repeat by Days"), .help = N_("A new copy this often: 7 is weekly.") },
  { TL_SOURCES },
  { 0 },
};
/* clang-format on */

const TlSchema tl_run_schema = { .size = sizeof (TlRun), .fields = fields };
