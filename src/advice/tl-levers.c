#include "advice/tl-levers.h"
#include "advice/tl-phrases.h"
#include "analysis/tl-hybrid.h"
#include "analysis/tl-ranking.h"
#include "analysis/tl-search.h"
#include "base/tl-statistics.h"
#include "catalogue/tl-rates.h"
#include "plan/tl-variant.h"

/* Three assumptions, then the cautious end of two rules of thumb. */
#define MENDED_UTILIZATION 0.95
#define EARLY_STOP_SHARE 0.1
#define FEWEST_CHECKPOINTS 2
#define BETTER_OPTIMISER_STEPS 0.8
#define FINE_TUNING_WORK 0.4

typedef enum
{
  OTHER_REGION,
  OTHER_PROVIDER,
  OTHER_GPU
} Move;

static double
get_mfu (const TlRun *run, const TlPlan *plan, TlEfficiencyWord word)
{
  TlRun tried = *run;

  tried.efficiency.word = (int)word;
  return tl_size_run (plan, &tried).speed.mfu;
}

/* An efficiency of the user's own is a share of the old peak, and moves as a typical one would. */
static bool
change_precision (TlRun *run, const TlPlan *plan, const TlHardware *host, TlPrecision precision)
{
  const double own = tl_size_run (plan, run).speed.mfu,
               typical = get_mfu (run, plan, TL_EFFICIENCY_TYPICAL);

  if (!(tl_gpu_get_peak_tflops (host->gpu, precision)
        > tl_gpu_get_peak_tflops (host->gpu, run->precision)))
    return false;
  run->precision = precision;
  if (tl_run_is_measured (run))
    tl_run_set_efficiency (
        run, tl_round_to_figures (own * get_mfu (run, plan, TL_EFFICIENCY_TYPICAL) / typical, 3));
  return true;
}

static bool
use_mixed_precision (TlRun *run, const TlPlan *plan, const TlHardware *host)
{
  return tl_run_has (run, TL_RUN_IS_MODELLED)
         && change_precision (run, plan, host, TL_PRECISION_AUTO);
}

static bool
use_fp8 (TlRun *run, const TlPlan *plan, const TlHardware *host)
{
  return tl_run_has (run, TL_RUN_IS_MODELLED) && !tl_run_freezes_weights (run)
         && !isnan (host->gpu->fp8_tflops) && change_precision (run, plan, host, TL_PRECISION_FP8);
}

static bool
tune (TlRun *run, const TlPlan *plan, const TlHardware *host)
{
  if (!tl_run_has (run, TL_RUN_IS_MODELLED)
      || !(get_mfu (run, plan, TL_EFFICIENCY_TUNED) > tl_size_run (plan, run).speed.mfu))
    return false;
  run->efficiency.word = TL_EFFICIENCY_TUNED;
  return true;
}

static bool
mend_data_loader (TlRun *run, const TlPlan *plan, const TlHardware *host)
{
  const bool applies = run->utilization < MENDED_UTILIZATION;

  run->utilization = fmax (run->utilization, MENDED_UTILIZATION);
  return applies;
}

static bool
stop_early (TlRun *run, const TlPlan *plan, const TlHardware *host)
{
  if (run->early_stop_share > 0)
    return false;
  run->early_stop_share = EARLY_STOP_SHARE;
  return true;
}

static bool
evaluate_less (TlRun *run, const TlPlan *plan, const TlHardware *host)
{
  run->evaluation_share /= 2;
  return run->evaluation_share > 0;
}

/* The mark on the input keeps a rule of thumb from being applied twice. */
static bool
cut_work (TlRun *run, double share, const char *reason)
{
  const TlField *field = run->work_in != TL_WORK_IN_STEPS && run->epochs * share >= 1
                             ? tl_schema_find (&tl_run_schema, "epochs")
                             : tl_run_get_work_field (run);

  if (!tl_run_has (run, TL_RUN_COUNTS_TOKENS))
    return false;
  for (int i = 0; i < 2; i++)
    {
      const TlSource *known = tl_field_get_source (
          i == 0 ? tl_run_get_work_field (run) : tl_schema_find (&tl_run_schema, "epochs"), run);

      if (known != NULL && known->assumed)
        return false;
    }
  tl_field_put_number (
      field, run,
      fmax (tl_round_to_figures (tl_field_get_number (field, run) * share, 6), field->min));

  TlSource *source = tl_field_add_source (field, run);

  source->source = g_strdup (reason);
  source->assumed = true;
  return true;
}

static bool
use_better_optimiser (TlRun *run, const TlPlan *plan, const TlHardware *host)
{
  return cut_work (run, BETTER_OPTIMISER_STEPS,
                   _ ("a fifth fewer steps with a better optimiser, as a rule of thumb"));
}

static bool
use_lora (TlRun *run, const TlPlan *plan, const TlHardware *host)
{
  if (!tl_run_has (run, TL_RUN_IS_MODELLED) || run->method != TL_METHOD_FINETUNE)
    return false;
  run->method = TL_METHOD_LORA;
  return true;
}

static bool
fine_tune (TlRun *run, const TlPlan *plan, const TlHardware *host)
{
  if (!tl_run_has (run, TL_RUN_IS_MODELLED) || run->method != TL_METHOD_PRETRAIN
      || !cut_work (run, FINE_TUNING_WORK,
                    /* xgettext:no-c-format */
                    _ ("60% less work than pre-training, as a rule of thumb")))
    return false;
  run->method = TL_METHOD_FINETUNE;
  return true;
}

static bool
fill_nodes (TlRun *run, const TlPlan *plan, const TlHardware *host)
{
  const int node = host->gpus_per_node;
  const int gpus = tl_run_round_gpus (run, plan, tl_nodes_for (run->gpus, node) * node, false);

  if (gpus <= run->gpus)
    return false;
  tl_run_set_gpus (run, gpus);
  return true;
}

static bool
use_best_interval (TlAttempt *attempt)
{
  attempt->draft->failures.checkpoint_minutes.word = TL_CHECKPOINT_BEST;
  return attempt->plan->failures.checkpoint_minutes.word == TL_NUMBER;
}

static bool
keep_fewer_checkpoints (TlAttempt *attempt)
{
  TlStorage *storage = &attempt->draft->storage;

  if (storage->checkpoints_kept.word != TL_NUMBER
      || storage->checkpoints_kept.number > FEWEST_CHECKPOINTS)
    storage->checkpoints_kept = (TlEither){ TL_NUMBER, FEWEST_CHECKPOINTS };
  storage->checkpoint_days = fmin (storage->checkpoint_days, 1);
  return true;
}

static bool
choose (TlAttempt *attempt, const TlStrategy *strategy, const char *name)
{
  const int index = tl_plan_adopt_strategy (attempt->draft, strategy, name);

  if (index >= 0)
    tl_field_put_text (&attempt->draft->chosen,
                       tl_plan_strategy (attempt->draft, (guint)index)->name);
  return index >= 0;
}

static const TlStrategy *
get_chosen (const TlAttempt *attempt)
{
  return tl_plan_strategy (attempt->plan, tl_plan_get_chosen (attempt->plan));
}

/* An optimised strategy has tried every way to rent and every holding already. */
static bool
rent_by (TlAttempt *attempt, TlOverflow overflow, bool falls_back, const char *alone,
         const char *beside)
{
  TlStrategy strategy = *get_chosen (attempt);
  const TlOutcome *now = attempt->outcome;
  g_autofree char *name = g_strdup_printf (beside, strategy.name);

  strategy.overflow = overflow;
  strategy.falls_back = falls_back;
  return !strategy.optimise && now->placement.decision.overflow != overflow
         && choose (attempt, &strategy, now->owned.nodes + now->reserved.nodes > 0 ? name : alone);
}

static bool
use_spot (TlAttempt *attempt)
{
  if (!rent_by (attempt, TL_OVERFLOW_SPOT, false, _ ("Spot"), _ ("%s, with spot")))
    return false;

  g_autoptr (TlOutcome) plain = tl_search_evaluate_chosen (attempt->draft, attempt->cancellable);

  if (plain->on_time || !attempt->outcome->on_time)
    return true;
  tl_record_assign (attempt->draft, attempt->plan);
  attempt->title = g_strdup (_ ("Rent spot, falling back to on demand for the deadline"));
  return rent_by (attempt, TL_OVERFLOW_SPOT, true, _ ("Spot with fall-back"), _ ("%s, with spot"));
}

static bool
use_blocks (TlAttempt *attempt)
{
  return rent_by (attempt, TL_OVERFLOW_BLOCK, false, _ ("Block"), _ ("%s, with blocks"));
}

/* Whether two counts, of the first system and the first cloud, say all that it holds. */
static bool
is_plain_mix (const TlStrategy *strategy)
{
  return strategy->holdings->len == 0;
}

static bool
commit (TlAttempt *attempt, bool may_buy)
{
  const TlOutcome *now = attempt->outcome;
  const guint cloud = tl_ranking_find_cloud (now);
  TlDecision given = now->placement.decision;

  if (get_chosen (attempt)->optimise)
    return false;
  tl_decision_set_mix (&given, (TlMix){ tl_decision_get_mix (&given).owned_nodes });
  tl_decision_aim_mix (&given, TL_FIRST_SYSTEM, cloud);

  const TlDecision found =
      tl_search_mix (now->workload, &given, may_buy ? TL_NODES_BEST : TL_NUMBER, TL_NODES_BEST,
                     attempt->cancellable);
  g_autoptr (TlOutcome) outcome = tl_outcome_new (now->workload, &found);
  g_autoptr (TlStrategy) strategy = tl_decision_to_strategy (&found, attempt->plan);
  g_autofree char *name = is_plain_mix (strategy)
                              ? tl_mix_suggest_name (tl_decision_get_mix (&found), attempt->plan)
                              : g_strdup_printf (_ ("%s, adjusted"), get_chosen (attempt)->name);

  attempt->title = tl_outcome_describe (outcome);
  return (!may_buy || outcome->owned.nodes != now->owned.nodes) && choose (attempt, strategy, name);
}

static bool
reserve (TlAttempt *attempt)
{
  return commit (attempt, false);
}

static bool
use_best_mix (TlAttempt *attempt)
{
  return commit (attempt, true);
}

/* For a plan with more to choose from than the two counts of a mix. */
static bool
use_best_schedule (TlAttempt *attempt)
{
  const TlPlan *plan = attempt->plan;
  const TlStrategy *chosen = get_chosen (attempt);
  g_autoptr (TlStrategy) strategy = tl_record_new (&tl_strategy_schema);

  if (chosen->optimise || (plan->clouds->len + plan->systems->len == 0 && is_plain_mix (chosen)))
    return false;
  strategy->optimise = true;
  strategy->max_wait_hours = chosen->max_wait_hours;
  strategy->falls_back = chosen->falls_back;
  strategy->data_at = g_strdup (chosen->data_at);

  g_autoptr (TlOutcome) outcome =
      tl_search_evaluate (strategy, attempt->outcome->workload, attempt->cancellable);

  attempt->title = tl_outcome_describe (outcome);
  return choose (attempt, strategy, _ ("Best schedule"));
}

static bool
is_move (const TlAttempt *attempt, const TlRankedOffer *ranked, Move move)
{
  const TlOffer *offer = ranked->offer;
  const TlCloud *cloud = tl_as_cloud (tl_plan_supplier (attempt->plan, ranked->cloud));
  const TlGpu *gpu = tl_plan_get_gpu (attempt->plan, &cloud->supplier);
  const TlAccelerator *accelerator =
      tl_catalogue_find_accelerator (attempt->catalogue, offer->gpu, NULL);

  if (g_strcmp0 (offer->gpu, gpu->id) != 0) /* another vendor's would need a port */
    return move == OTHER_GPU && accelerator != NULL
           && g_strcmp0 (accelerator->gpu.vendor, gpu->vendor) == 0;
  if (!tl_providers_are_same (offer->provider, cloud->provider))
    return move == OTHER_PROVIDER;
  return move == OTHER_REGION && g_strcmp0 (offer->region, cloud->region) != 0;
}

static bool
move_to (TlAttempt *attempt, Move move)
{
  const TlOutcome *now = attempt->outcome;
  const TlRankedOffer *best = NULL;

  if (*attempt->ranking == NULL)
    *attempt->ranking =
        tl_ranking_of_offers (attempt->plan, attempt->catalogue, attempt->cancellable);

  const GArray *ranks = *attempt->ranking;

  TL_FOR_EACH (const TlRankedOffer, ranked, ranks)
    if (ranked->standing == TL_STANDING_RANKED && (ranked->on_time || !now->on_time)
        && (!ranked->beyond_evidence || now->beyond_evidence) && is_move (attempt, ranked, move)
        && (best == NULL || ranked->net_present_cost < best->net_present_cost))
      best = ranked;
  if (best == NULL)
    return false;

  g_autofree char *offer = tl_offer_describe (best->offer);

  attempt->title =
      move == OTHER_GPU
          ? g_strdup_printf (_ ("Move to the %s at %s"),
                             tl_offer_get_gpu_name (best->offer, attempt->catalogue), offer)
          : g_strdup_printf (_ ("Move to %s"), offer);
  if (move == OTHER_GPU && tl_plan_has_measured_runs (attempt->plan))
    attempt->marks |= TL_LEVER_RULE_OF_THUMB;
  return tl_plan_move_to_offer (attempt->draft, attempt->catalogue, best->offer, best->cloud, NULL);
}

static bool
change_region (TlAttempt *attempt)
{
  return move_to (attempt, OTHER_REGION);
}

static bool
change_provider (TlAttempt *attempt)
{
  return move_to (attempt, OTHER_PROVIDER);
}

static bool
change_gpu (TlAttempt *attempt)
{
  return move_to (attempt, OTHER_GPU);
}

static bool
resize_clusters (TlAttempt *attempt)
{
  static const struct
  {
    double factor;
    const char *title;
  } sizes[] = { { 0.5, N_ ("Use half the GPUs") },
                { 2, N_ ("Use twice the GPUs") },
                { 0.25, N_ ("Use a quarter of the GPUs") },
                { 4, N_ ("Use four times the GPUs") } };
  const double latest =
      fmax (attempt->outcome->elapsed_hours, fmin (tl_plan_get_deadline_hours (attempt->plan),
                                                   tl_plan_get_horizon_hours (attempt->plan)));
  double least = attempt->outcome->net_present_cost, factor = 1;

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (TlPlan) variant = tl_ranked_offer_make_plan (
          &(TlRankedOffer){ .scale = sizes[i].factor }, attempt->plan, attempt->catalogue);
      g_autoptr (TlOutcome) outcome =
          variant != NULL ? tl_search_evaluate_chosen (variant, attempt->cancellable) : NULL;

      if (outcome != NULL && outcome->feasible && outcome->net_present_cost < least
          && outcome->elapsed_hours <= latest
          && (attempt->outcome->beyond_evidence || !outcome->beyond_evidence))
        {
          least = outcome->net_present_cost;
          factor = sizes[i].factor;
          tl_field_put_text (&attempt->title, _ (sizes[i].title));
        }
    }
  return tl_plan_scale_clusters (attempt->draft, factor);
}

#define THUMB TL_LEVER_RULE_OF_THUMB
#define MODEL TL_LEVER_CHANGES_MODEL

/* clang-format off */
const TlLeverKind tl_lever_kinds[] = {
  { "mixed-precision", N_("Train in mixed precision"),
    N_("FP16 needs loss scaling. Check that the loss curve holds."), .edit_run = use_mixed_precision },
  { "fp8", N_("Train in FP8"),
    N_("It needs library support, and can cost some quality or stability."), MODEL, use_fp8 },
  { "tune", N_("Tune to benchmark speed"),
    N_("It takes engineers’ time, and few whole runs have held such a speed."), .edit_run = tune },
  { "data-loader", N_("Mend the data loader and stragglers"),
    /* xgettext:no-c-format */
    N_("It assumes that training can take 95% of the time."), THUMB, mend_data_loader },
  { "early-stopping", N_("Stop early"),
    N_("It assumes that a tenth of the work is not needed."), THUMB | MODEL, stop_early },
  { "less-evaluation", N_("Evaluate half as often"),
    N_("You see later when a run goes wrong."), .edit_run = evaluate_less },
  { "optimiser", N_("Use a better optimiser"),
    N_("It assumes a fifth fewer steps to the same quality, which needs a trial."), THUMB | MODEL, use_better_optimiser },
  { "lora", N_("Train LoRA adapters in place of all the weights"),
    N_("Adapters learn less from large data sets."), MODEL, use_lora },
  { "fine-tune", N_("Fine-tune an open model in place of pre-training"),
    /* xgettext:no-c-format */
    N_("It assumes 60% less work, often far less still, and a base model whose licence suits you."), THUMB | MODEL, fine_tune },
  { "whole-nodes", N_("Use every GPU of the nodes that you pay for"),
    N_("The batch must split over more GPUs."), .edit_run = fill_nodes },
  { "checkpoint-interval", N_("Save checkpoints at the best interval"),
    N_("It is only as good as the times to save and to fail."), .edit_plan = use_best_interval },
  { "checkpoint-retention", N_("Keep two checkpoints, for a day after each run"),
    N_("You cannot go further back after a divergence."), .edit_plan = keep_fewer_checkpoints },
  { "spot", N_("Rent spot"),
    N_("Runs must resume by themselves, and the finish date is less sure."), .edit_plan = use_spot },
  { "block", N_("Book capacity blocks"),
    N_("They are paid up front, and their dates are fixed."), .edit_plan = use_blocks },
  { "reservation", N_("Reserve the best number of nodes"),
    N_("Every hour of a term is billed, used or not."), .edit_plan = reserve },
  { "best-mix", N_("Own the best number of nodes"),
    N_("Owned nodes are paid up front, and lose if the work dries up or rents fall."), .edit_plan = use_best_mix },
  { "schedule", N_("Follow the cheapest schedule"),
    N_("Check that each supplier has the capacity. What is signed is owed even if the work dries up."), .edit_plan = use_best_schedule },
  { "region", N_("Move to a cheaper region"),
    N_("Check quota, and where your data may go. It is a list price."), .edit_plan = change_region },
  { "provider", N_("Move to a cheaper provider"),
    N_("Check capacity, interconnect and the cost of moving data. It is a list price."), .edit_plan = change_provider },
  { "gpu", N_("Move to a cheaper GPU"),
    N_("Its speed is an estimate, and its price a list price. Run a pilot first."), .edit_plan = change_gpu },
  { "cluster-size", N_("Change the size of the clusters"),
    N_("The finish date moves, and the batch must split differently."), .edit_plan = resize_clusters },
  { 0 },
};
/* clang-format on */
