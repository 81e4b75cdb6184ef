#include "plan/tl-variant.h"

#include "base/tl-statistics.h"
#include "plan/tl-plan-list.h"
#include "plan/tl-prices.h"

#define FEWEST_GPUS_WITH_A_FABRIC 4 /* smaller instances are taken to have plain Ethernet */

static void
carry_run_over (TlRun *run, double speed, const char *reason)
{
  const TlField *field = tl_run_get_measure (run);

  if (field == NULL)
    return;

  const double old = tl_field_get_number (field, run),
               exact = tl_run_kinds[run->sizing].measure_is_rate ? old * speed : old / speed;
  const double value =
      field->kind == TL_FIELD_WHOLE ? ceil (exact - 1e-9) : tl_round_to_figures (exact, 4);

  tl_field_put_number (field, run, CLAMP (value, field->min, field->max));

  TlSource *source = tl_field_add_source (field, run);

  source->source = g_strdup (reason);
  source->assumed = true;
}

bool
tl_plan_move_to_offer (TlPlan *plan, const TlCatalogue *catalogue, const TlOffer *offer,
                       GError **error)
{
  const double old_peak = tl_gpu_get_peak_tflops (&plan->cloud.gpu, TL_PRECISION_AUTO);
  const int old_size = plan->cloud.gpus_per_node;
  g_autofree char *old_name = g_strdup (tl_gpu_get_name (&plan->cloud.gpu));

  if (!tl_prices_take_offer (plan, catalogue, offer, error))
    return false;

  const double speed =
      tl_or (tl_gpu_get_peak_tflops (&plan->cloud.gpu, TL_PRECISION_AUTO) / old_peak, 1);
  g_autofree char *reason =
      speed != 1 ? g_strdup_printf (_ ("carried over from the %s by the ratio of the 16-bit peaks"),
                                    old_name)
                 : NULL;

  for (guint i = 0; i < plan->runs->len && speed != 1; i++)
    carry_run_over (tl_plan_run (plan, i), speed, reason);
  TL_FOR_EACH_ITEM (TlStrategy, strategy, plan->strategies)
    {
      TlEither *nodes = &strategy->reserved_nodes;

      if (nodes->word == TL_NUMBER && nodes->number > 0)
        nodes->number =
            CLAMP (round (nodes->number * old_size / speed / offer->gpus_per_node), 1, TL_MAX_GPUS);
    }
  if (!isnan (plan->owned.relative_speed))
    plan->owned.relative_speed = CLAMP (plan->owned.relative_speed / speed, 0.001, 1000);
  if (offer->gpus_per_node != old_size
      && MIN (offer->gpus_per_node, old_size) < FEWEST_GPUS_WITH_A_FABRIC)
    plan->cloud.interconnect = offer->gpus_per_node < FEWEST_GPUS_WITH_A_FABRIC
                                   ? TL_INTERCONNECT_ETHERNET
                                   : TL_INTERCONNECT_INFINIBAND;
  return true;
}

bool
tl_plan_has_measured_runs (const TlPlan *plan)
{
  TL_FOR_EACH_ITEM (const TlRun, run, plan->runs)
    if (!tl_run_has (run, TL_RUN_IS_MODELLED) && isnan (run->instance_per_hour))
      return true;
  return false;
}

void
tl_run_set_gpus (TlRun *run, int gpus)
{
  if (tl_run_has_cluster_rate (run))
    run->tokens_per_second *= (double)gpus / run->gpus;
  run->gpus = gpus;
}

int
tl_run_round_gpus (const TlRun *run, const TlPlan *plan, double gpus, bool up)
{
  const int split =
      tl_run_has (run, TL_RUN_IS_MODELLED) ? run->tensor_parallel * run->pipeline_parallel : 1;
  const double busy = tl_run_has (run, TL_RUN_IS_MODELLED)
                          ? run->batch_size * split / run->micro_batch
                      : tl_run_has (run, TL_RUN_HAS_RATE) ? run->batch_size
                                                          : NAN;
  const double most = fmin (TL_MAX_GPUS, isnan (busy) ? NAN : fmax (busy, run->gpus));
  int step = split;

  while (fmin (gpus, most) > plan->cloud.gpus_per_node && step % plan->cloud.gpus_per_node != 0)
    step += split;
  return step * (int)fmax (fmin ((up ? ceil : floor) (gpus / step), floor (most / step)), 1);
}

bool
tl_plan_scale_clusters (TlPlan *plan, double factor)
{
  bool changed = false;

  for (guint i = 0; i < plan->runs->len && factor != 1; i++)
    {
      TlRun *run = tl_plan_run (plan, i);
      const int gpus = tl_run_has (run, TL_RUN_IS_ONGOING)
                           ? run->gpus
                           : tl_run_round_gpus (run, plan, run->gpus * factor, factor < 1);

      changed |= gpus != run->gpus;
      if (gpus != run->gpus)
        tl_run_set_gpus (run, gpus);
    }
  return changed;
}

/* Nameless, and with the shortest term spelt out. */
static TlStrategy *
copy_plainly (const TlPlan *plan, const TlStrategy *strategy)
{
  const TlReservation *term = tl_cloud_find_term (&plan->cloud, strategy->reserved_months);
  TlStrategy *copy = tl_record_copy (strategy);

  g_clear_pointer (&copy->name, g_free);
  if (copy->reserved_nodes.word == TL_NUMBER && copy->reserved_nodes.number == 0)
    copy->reserved_months = 0;
  else if (term != NULL && copy->reserved_nodes.word != TL_NODES_BEST)
    copy->reserved_months = term->months;
  return copy;
}

int
tl_plan_adopt_strategy (TlPlan *plan, const TlStrategy *wanted, const char *name)
{
  g_autoptr (TlStrategy) plain = copy_plainly (plan, wanted);

  for (guint i = 0; i < plan->strategies->len; i++)
    {
      g_autoptr (TlStrategy) known = copy_plainly (plan, tl_plan_strategy (plan, i));

      if (tl_record_equal (known, plain))
        return (int)i;
    }
  if (!tl_plan_can_add_item (plan, "strategies"))
    return -1;

  TlStrategy *added = tl_record_copy (wanted);

  g_free (added->name);
  added->name = tl_list_make_name (plan->strategies, name);
  g_ptr_array_add (plan->strategies, added);
  return (int)plan->strategies->len - 1;
}
