/* The inputs of a run. */
#include "plan/tl-field-macros.h"

CONDITION (by_model, TlRun, run, tl_run_has (run, TL_RUN_IS_MODELLED))
CONDITION (by_throughput, TlRun, run, tl_run_has (run, TL_RUN_HAS_RATE))
CONDITION (by_tokens, TlRun, run, tl_run_has (run, TL_RUN_COUNTS_TOKENS))
CONDITION (by_hours, TlRun, run, tl_run_has (run, TL_RUN_COUNTS_HOURS))
CONDITION (is_steady, TlRun, run, tl_run_has (run, TL_RUN_IS_LOAD))
CONDITION (has_an_end, TlRun, run, !tl_run_has (run, TL_RUN_IS_ONGOING))
CONDITION (may_follow, TlRun, run, !is_steady (plan, run) && plan->runs->len > 1)
CONDITION (has_parameters, TlRun, run,
           by_model (plan, run) || (by_throughput (plan, run) && !isnan (run->parameters)))
CONDITION (in_tokens, TlRun, run, by_tokens (plan, run) && run->work_in == TL_WORK_IN_TOKENS)
CONDITION (in_examples, TlRun, run, by_tokens (plan, run) && run->work_in == TL_WORK_IN_EXAMPLES)
CONDITION (in_steps, TlRun, run, by_tokens (plan, run) && run->work_in == TL_WORK_IN_STEPS)
CONDITION (counts_examples, TlRun, run, in_examples (plan, run) || in_steps (plan, run))
CONDITION (has_epochs, TlRun, run, in_tokens (plan, run) || in_examples (plan, run))
CONDITION (has_adapters, TlRun, run, by_model (plan, run) && tl_run_freezes_weights (run))
CONDITION (is_lora, TlRun, run, by_model (plan, run) && run->method == TL_METHOD_LORA)
CONDITION (is_pretraining, TlRun, run,
           by_model (plan, run) && run->method == TL_METHOD_PRETRAIN
               && isnan (run->flop_per_sample))
CONDITION (has_pilot, TlRun, run,
           by_model (plan, run) && run->efficiency.word == TL_EFFICIENCY_PILOT)
CONDITION (serves, TlRun, run, tl_run_has (run, TL_RUN_SERVES))
CONDITION (trains, TlRun, run, !serves (plan, run))
CONDITION (has_choice, TlRun, run, run->only_on != NULL || tl_plan_has_choice (plan))
CONDITION (is_measured, TlRun, run, tl_run_is_measured (run))
CONDITION (goes_on, TlRun, run, !has_an_end (plan, run) || tl_run_repeats_by_calendar (run))
CONDITION (may_grow, TlRun, run,
           !has_an_end (plan, run) || tl_run_repeats_by_calendar (run) || run->count > 1)

/* clang-format off */
static const TlChoice sizings[] = {
  { "model", N_("Model and Data") }, { "throughput", N_("Measured Rate") },
  { "hours", N_("GPU-Hours") }, { "steady", N_("Steady Use") }, { "serving", N_("Serving Requests") }, { 0 },
};
static const TlChoice methods[] = {
  { "pretrain", N_("Pre-Training") }, { "continued", N_("Continued Pre-Training") },
  { "finetune", N_("Full Fine-Tuning") },
  { "lora", N_("LoRA") }, { "qlora", N_("QLoRA") }, { 0 },
};
static const TlChoice efficiencies[] = {
  { "typical", N_("Typical") }, { "tuned", N_("Tuned") }, { "pilot", N_("From a Pilot Run") }, { 0 },
};
static const TlChoice work_units[] = {
  { "tokens", N_("Tokens") }, { "examples", N_("Examples × Length") }, { "steps", N_("Steps × Batch") }, { 0 },
};
static const TlChoice bases[] = { { "16-bit", N_("16-bit") }, { "8-bit", N_("8-bit") }, { 0 } };
static const TlChoice optimizers[] = {
  { "adamw", N_("AdamW") }, { "adam-8bit", N_("8-bit Adam") }, { "lion", N_("Lion") }, { "sgd", N_("SGD with Momentum") }, { 0 },
};
const TlChoice tl_sharding_choices[] = {
  { "auto", N_("Automatic") }, { "none", N_("None") }, { "zero1", N_("ZeRO-1") }, { "zero2", N_("ZeRO-2") },
  { "zero3", N_("ZeRO-3") }, { 0 },
};
static const TlChoice recomputations[] = {
  { "auto", N_("Automatic") }, { "none", N_("None") }, { "selective", N_("Selective") }, { "full", N_("Full") }, { 0 },
};
static const TlChoice offloads[] = { { "none", N_("None") }, { "cpu", N_("To CPU Memory") }, { "nvme", N_("To NVMe") }, { 0 } };
static const TlChoice rates[] = { { "cluster", N_("The Whole Cluster") }, { "gpu", N_("One GPU") }, { 0 } };

static const TlField fields[] = {
  { TL_TEXT (TlRun, name), .is_name = true, .presence = TL_REQUIRED,
    .label = N_("Name"), .help = N_("As it appears in tables and charts.") },
  { TL_CHOICE (TlRun, sizing, sizings), .always_saved = true,
    .label = N_("Size It By"), .help = N_("A rate or hours that you measured beat any estimate.") },
  { TL_WHOLE (TlRun, gpus), RANGE (TL_UNIT_GPUS, 1, TL_MAX_GPUS), REQUIRED (8), .applies = trains,
    .label = N_("GPUs"), .help = N_("Whole nodes are billed; most hold 8.") },

  { TL_TEXT (TlRun, model), .help = "The name of the model whose shape the run has." },
  { TL_CHOICE (TlRun, method, methods), .applies = has_parameters,
    .label = N_("Method"), .help = N_("LoRA and QLoRA need a third less compute a token.") },
  { TL_REAL (TlRun, parameters), .is_exact = true, RANGE (TL_UNIT_LARGE, 1, 1e14), REQUIRED (7e9), .applies = by_tokens,
    .needed = by_model, .empty_label = N_("Unknown"),
    .label = N_("Parameters"), .help = N_("All of them, such as 125M, 8B or 70B. They also show whether a measured rate is plausible.") },
  { TL_REAL (TlRun, active_parameters), .is_exact = true, RANGE (TL_UNIT_LARGE, 1, 1e14), OPTIONAL (N_("All")), .applies = has_parameters,
    .label = N_("Active Parameters"), .help = N_("Those a token passes through in a mixture of experts.") },
  { TL_WHOLE (TlRun, lora_rank), RANGE (TL_UNIT_NONE, 1, 4096), .fallback = 16, .applies = has_adapters,
    .label = N_("LoRA Rank"), .help = N_("Of adapters on every linear layer; usually 8 to 64.") },
  { TL_CHOICE (TlRun, lora_base, bases), .applies = is_lora,
    .label = N_("Frozen Weights"), .help = N_("8 bits halve their memory and cost some speed.") },
  { TL_CHOICE (TlRun, work_in, work_units), .applies = by_tokens,
    .label = N_("Work Given As"), .help = N_("Images and other samples are examples.") },
  { TL_REAL (TlRun, examples), RANGE (TL_UNIT_LARGE, 1, 1e14), REQUIRED (1e5), .applies = in_examples,
    .label = N_("Examples"), .help = N_("In one epoch: 1,000 to 1M to fine-tune, 1M to 1B images.") },
  { TL_REAL (TlRun, steps), RANGE (TL_UNIT_LARGE, 1, 1e10), REQUIRED (1e4), .applies = in_steps,
    .label = N_("Steps"), .help = N_("Of the optimiser, in all: 1,000 to 1M.") },
  { TL_REAL (TlRun, batch_size), RANGE (TL_UNIT_LARGE, 1, 1e8), REQUIRED (256), .applies = by_tokens,
    .needed = in_steps, .empty_label = N_("Unknown"),
    .label = N_("Batch Size"), .help = N_("Examples in a step, over all GPUs: 32 to 4,096. It gives the steps and their cost.") },
  { TL_REAL (TlRun, tokens_per_example), RANGE (TL_UNIT_NONE, 1, 1e8), OPTIONAL (N_("Automatic")), .applies = counts_examples,
    .label = N_("Tokens in an Example"), .help = N_("On average. For images, or a rate in samples, leave it empty. Otherwise empty means the sequence length.") },
  { TL_REAL (TlRun, flop_per_sample), RANGE (TL_UNIT_LARGE, 1, 1e18), OPTIONAL (N_("From the model")), .applies = by_model,
    .label = N_("FLOP a Sample"), .help = N_("For models that are not transformers: three times a forward pass, such as 25B.") },
  { TL_REAL (TlRun, tokens), RANGE (TL_UNIT_LARGE, 1, 1e16), REQUIRED (1e9), .applies = in_tokens,
    .label = N_("Tokens"), .help = N_("In one epoch: 10M to 1B to fine-tune, 1T to 15T to pre-train. For images, give the work as examples under More.") },
  { TL_REAL (TlRun, epochs), RANGE (TL_UNIT_NONE, 0.001, 1e6), .fallback = 1, .applies = has_epochs,
    .label = N_("Epochs"), .help = N_("Passes over the data: 1 to 3 for text, up to 300 for images.") },
  { TL_WHOLE (TlRun, layers), RANGE (TL_UNIT_NONE, 1, 1e4), OPTIONAL (N_("Usual")), .applies = by_model,
    .label = N_("Layers"), .help = N_("32 for an 8B model, 80 for 70B.") },
  { TL_WHOLE (TlRun, hidden_size), RANGE (TL_UNIT_NONE, 1, 1e6), OPTIONAL (N_("Usual")), .applies = by_model,
    .label = N_("Hidden Size"), .help = N_("4,096 for an 8B model, 8,192 for 70B.") },
  { TL_WHOLE (TlRun, attention_heads), RANGE (TL_UNIT_NONE, 1, 1e4), OPTIONAL (N_("Usual")), .applies = by_model,
    .label = N_("Attention Heads"), .help = N_("32 for an 8B model, 64 for 70B.") },
  { TL_WHOLE (TlRun, vocabulary), RANGE (TL_UNIT_NONE, 1, 1e8), OPTIONAL (N_("Usual")), .applies = by_model,
    .label = N_("Vocabulary"), .help = N_("32,000 to 260,000 tokens. It sets the memory for logits.") },
  { TL_WHOLE (TlRun, sequence_length), RANGE (TL_UNIT_NONE, 1, 1e8), OPTIONAL (N_("Usual")), .applies = by_model,
    .label = N_("Sequence Length"), .help = N_("Often 2,048 to 8,192 tokens. With layers and hidden size, it adds the work of attention.") },
  { TL_CHOICE (TlRun, precision, tl_precision_choices), .applies = by_model,
    .label = N_("Precision"), .help = N_("16-bit means BF16, or FP16 on a GPU without it.") },
  { TL_CHOICE (TlRun, optimizer, optimizers), .applies = by_model,
    .label = N_("Optimiser"), .help = N_("AdamW keeps 8 bytes a parameter, Lion and SGD 4, 8-bit Adam 2.") },
  { TL_WHOLE (TlRun, micro_batch), RANGE (TL_UNIT_NONE, 1, 1e6), .fallback = 1, .applies = by_model,
    .label = N_("Micro-Batch"), .help = N_("Sequences on a GPU at once, usually 1 to 16. Gradients accumulate up to the batch size.") },
  { TL_CHOICE (TlRun, sharding, tl_sharding_choices), .applies = by_model,
    .label = N_("Sharding"), .help = N_("ZeRO spreads the optimiser, then gradients, then weights over the GPUs. FSDP is ZeRO-3.") },
  { TL_CHOICE (TlRun, recompute, recomputations), .applies = by_model,
    .label = N_("Recomputation"), .help = N_("Activation checkpointing trades time for memory.") },
  { TL_WHOLE (TlRun, tensor_parallel), RANGE (TL_UNIT_GPUS, 1, 1024), .fallback = 1, .applies = by_model,
    .label = N_("Tensor Parallelism"), .help = N_("GPUs that share each layer, within one node: 1 to 8.") },
  { TL_WHOLE (TlRun, pipeline_parallel), RANGE (TL_UNIT_NONE, 1, 1024), .fallback = 1, .applies = by_model,
    .label = N_("Pipeline Stages"), .help = N_("Groups of GPUs that hold different layers: 1 to 16.") },
  { TL_CHOICE (TlRun, offload, offloads), .applies = by_model,
    .label = N_("Offload"), .help = N_("Moves gradients and the optimiser off the GPU, and with ZeRO-3 the weights. It is slow.") },
  { TL_FLAG (TlRun, master_weights), .fallback = true, .applies = by_model,
    .label = N_("32-Bit Master Weights"), .help = N_("Turn off for pure 16-bit training, which halves the model states.") },
  { TL_FLAG (TlRun, flash_attention), .fallback = true, .applies = by_model,
    .label = N_("Flash Attention"), .help = N_("Without it, memory grows with the square of the sequence length.") },
  { TL_FLAG (TlRun, chunked_loss), .applies = by_model,
    .label = N_("Chunked Loss"), .help = N_("A fused or chunked cross-entropy never holds all the logits.") },
  { TL_WHOLE (TlRun, pilot_gpus), RANGE (TL_UNIT_GPUS, 1, TL_MAX_GPUS), REQUIRED (8), .applies = has_pilot,
    .label = N_("GPUs in the Pilot"), .help = N_("Of the cloud’s kind, with the same model and settings: 1 to 64.") },
  { TL_REAL (TlRun, pilot_tokens_per_second), RANGE (TL_UNIT_PER_SECOND, 1e-6, 1e13), REQUIRED (10000), .applies = has_pilot,
    .label = N_("Rate of the Pilot"), .help = N_("Tokens a second over all its GPUs, a patch of an image being a token. With FLOP a sample, samples a second.") },
  { TL_EITHER (TlRun, efficiency, efficiencies), .is_always_told = true, .sets_speed = true, SHARE (0.001, 1), .starter = 0.35, .applies = by_model,
    .label = N_("Efficiency"), .help = N_("The share of the GPU’s peak that is used (MFU). Whole runs typically reach 20 to 40%, tuned benchmarks 35 to 55%.") },
  { TL_REAL (TlRun, tokens_per_second), RANGE (TL_UNIT_PER_SECOND, 1e-6, 1e13), REQUIRED (10000), .applies = by_throughput,
    .label = N_("Measured Rate"), .help = N_("Tokens or samples a second, on the cloud’s GPU.") },
  { TL_CHOICE (TlRun, rate_of, rates), .applies = by_throughput,
    .label = N_("Rate Is For"), .help = N_("Check your log: trainers report either.") },
  { TL_REAL (TlRun, gpu_hours), RANGE (TL_UNIT_GPU_HOURS, 1e-6, 1e12), REQUIRED (1000), .applies = by_hours,
    .label = N_("GPU-Hours"), .help = N_("For one copy, on the cloud’s GPU, before failures.") },
  { TL_REAL (TlRun, busy_share), SHARE (0, 1), .fallback = 1, .applies = is_steady,
    .label = N_("Busy"), .help = N_("The share of every day in which these GPUs are wanted. List spikes as runs of their own.") },

  { TL_REAL (TlRun, requests_per_day), RANGE (TL_UNIT_LARGE, 1, 1e12), REQUIRED (1e5), .applies = serves,
    .label = N_("Requests a Day"), .help = N_("On average, from when serving starts until the horizon.") },
  { TL_REAL (TlRun, tokens_per_request), RANGE (TL_UNIT_NONE, 1, 1e7), REQUIRED (1000), .applies = serves,
    .label = N_("Tokens in a Request"), .help = N_("Counted as your serving speed counts them: often 200 to 5,000.") },
  { TL_REAL (TlRun, served_tokens_per_second), RANGE (TL_UNIT_PER_SECOND, 0.001, 1e9), REQUIRED (1000), .applies = serves,
    .label = N_("Serving Speed"), .help = N_("Tokens a second on one GPU or instance, under load. Measure it.") },
  { TL_REAL (TlRun, peak_ratio), RANGE (TL_UNIT_TIMES, 1, 1000), .fallback = 1, .starter = 2, .applies = serves,
    .label = N_("Peak Over Average"), .help = N_("Of the requests, often 2 to 5 times.") },
  { TL_REAL (TlRun, headroom_share), SHARE (0, 10), .starter = 0.3, .applies = serves,
    .label = N_("Headroom for Latency"), .help = N_("Spare capacity that keeps queues short, often 20 to 50%.") },
  { TL_FLAG (TlRun, autoscaled), .applies = serves,
    .label = N_("Autoscaled"), .help = N_("Capacity follows the load, down to one GPU, in place of being fixed for the peak.") },
  { TL_REAL (TlRun, instance_per_hour), MONEY (TL_UNIT_MONEY_PER_HOUR), OPTIONAL (N_("Same hardware")), .applies = serves,
    .label = N_("Own Instances At"), .help = N_("To serve on cheaper GPU or CPU instances, give the price of one.") },
  { TL_REAL (TlRun, checkpoint_gb), RANGE (TL_UNIT_GB, 0, 1e9), OPTIONAL (N_("From the model")), .applies = has_an_end,
    .label = N_("Checkpoint Size"), .help = N_("Left empty: 14 bytes a trained parameter, if those are known.") },
  { TL_REAL (TlRun, utilization), SHARE (0.001, 1), .fallback = 1, .applies = has_an_end,
    .label = N_("Time Spent Training"), .help = N_("What data loading, evaluation and stragglers leave: 70 to 100%. “Typical” efficiency already allows for them.") },
  { TL_REAL (TlRun, evaluation_share), SHARE (0, 10), .applies = has_an_end,
    .label = N_("Time for Evaluation"), .help = N_("On top of training, often 2 to 10%. “Typical” efficiency already allows for it.") },
  { TL_REAL (TlRun, early_stop_share), SHARE (0, 0.99), .applies = has_an_end,
    .label = N_("Saved by Stopping Early"), .help = N_("The share of the work that you expect to skip. Keep 0% for a safe budget.") },
  { TL_REAL (TlRun, target_loss), .is_exact = true, RANGE (TL_UNIT_NONE, 0.01, 100), OPTIONAL (N_("None")), .applies = is_pretraining,
    .label = N_("Target Loss"), .help = N_("On the Chinchilla data, 1.9 to 3. It ranks plans and does not promise a loss.") },
  { TL_REAL (TlRun, setup_hours), RANGE (TL_UNIT_HOURS, 0, 1e5), .applies = has_an_end,
    .label = N_("Set-Up Time"), .help = N_("Billed in each copy for setting up and debugging: from minutes to a day or two.") },
  { TL_FLAG (TlRun, interruptible), .fallback = true, .applies = trains,
    .label = N_("May Use Spot"), .help = N_("Turn off for work that cannot resume from a checkpoint.") },
  { TL_FLAG (TlRun, stays_on_prem),
    .label = N_("Must Stay On-Prem"), .help = N_("It waits for owned nodes, however long that takes.") },
  { TL_TEXT (TlRun, only_on), FORMAT_2, .names_from = TL_ANY_SUPPLIER, OPTIONAL (N_("Any supplier")), .applies = has_choice,
    .label = N_("Only On"), .help = N_("It runs with this supplier under every strategy.") },
  { TL_RECORD (TlRun, measured_on, tl_gpu_schema), FORMAT_2, OPTIONAL (N_("Where it runs")), .applies = is_measured,
    .label = N_("Measured On"), .help = N_("The GPU that its figures are for. Left empty, that of Only On, or else the first cloud’s.") },
  { TL_REAL (TlRun, growth_per_year), FORMAT_2, SHARE (-0.99, 10), .applies = may_grow,
    .label = N_("Yearly Growth"), .help = N_("Of its GPUs or its work, month by month; negative if it shrinks.") },
  { TL_REAL (TlRun, end_day), FORMAT_2, RANGE (TL_UNIT_DAYS, 0, 3660), OPTIONAL (N_("At the horizon")), .applies = goes_on,
    .label = N_("Ends After"), .help = N_("Counted from the plan’s start.") },
  { TL_REAL (TlRun, start_day), RANGE (TL_UNIT_DAYS, 0, 3660),
    .label = N_("Starts After"), .help = N_("Counted from the plan’s start; 0 is the first day.") },
  { TL_TEXT (TlRun, after), .names_from = "runs", OPTIONAL (N_("Nothing")), .applies = may_follow,
    .label = N_("Waits For"), .help = N_("It starts when the last copy of that run has ended.") },
  { TL_WHOLE (TlRun, count), .is_count = true, RANGE (TL_UNIT_NONE, 1, TL_MAX_COPIES), OPTIONAL (N_("Automatic")), .applies = has_an_end,
    .label = N_("Copies"), .help = N_("How many in all. Left empty: one, or all the repeats within the horizon.") },
  { TL_WHOLE (TlRun, every_months), RANGE (TL_UNIT_MONTHS, 1, TL_MAX_MONTHS), OPTIONAL (N_("Never")), .applies = has_an_end,
    .label = N_("Repeat by Months"), .help = N_("A new copy this often: 1 is monthly, 3 quarterly.") },
  { TL_REAL (TlRun, every_days), .is_frequency = true, .is_exact = true, RANGE (TL_UNIT_DAYS, 0.001, 3660), OPTIONAL (N_("Never")), .applies = has_an_end,
    .label = N_("Repeat by Days"), .help = N_("A new copy this often: 7 days, or 12 a quarter.") },
  { TL_SOURCES },
  { TL_RANGES },
  { 0 },
};
/* clang-format on */

const TlSchema tl_run_schema = {
  .size = sizeof (TlRun), .fields = fields, .label = N_ ("Run “%s”"), .is_item = true
};
