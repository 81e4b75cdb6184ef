#include "plan/tl-plan-hardware.h"

#include "base/tl-statistics.h"
#include "catalogue/tl-calibration.h"
#include "plan/tl-currency.h"
#include "plan/tl-record-input.h"

#define GPUS_PER_LISTED_SERVER 8
#define IDLE_OVER_BUSY 0.25

static double
get_peak (const TlGpu *gpu)
{
  return tl_or (tl_gpu_get_peak_tflops (gpu, TL_PRECISION_AUTO), 0);
}

bool
tl_gpu_is_replaced (const TlGpu *gpu, const TlGpu *old)
{
  return g_strcmp0 (gpu->id, old->id) != 0 && (gpu->id != NULL || get_peak (gpu) != get_peak (old));
}

void
tl_plan_pin_runs (TlPlan *plan, guint index, const TlGpu *old, const TlGpu *next,
                  bool with_efficiency)
{
  if (tl_gpu_is_same (old, next) || get_peak (old) == 0)
    return;
  TL_FOR_EACH_ITEM (TlRun, run, plan->runs)
    {
      const int home = MAX (tl_plan_find_supplier (plan, run->only_on), TL_FIRST_CLOUD);
      const bool has_efficiency =
          tl_run_has (run, TL_RUN_IS_MODELLED) && run->efficiency.word == TL_NUMBER;

      if (home != (int)index || !tl_run_is_measured (run))
        continue;
      if (tl_gpu_is_same (&run->measured_on, next))
        tl_field_reset (tl_schema_find (&tl_run_schema, "measured_on"), run);
      else if (!tl_gpu_is_given (&run->measured_on) && (with_efficiency || !has_efficiency))
        tl_record_assign (&run->measured_on, old);
    }
}

void
tl_plan_pin_suppliers (TlPlan *plan, const TlSupplier *old, const TlSupplier *next)
{
  const bool is_replaced = tl_gpu_is_replaced (&next->gpu, &old->gpu);
  const double speed =
      tl_or (tl_calibration_compare (tl_calibration_get (), &next->gpu, &old->gpu).ratio, 1);

  for (guint i = TL_FIRST_SYSTEM; i < tl_plan_count_suppliers (plan); i++)
    {
      TlSupplier *supplier = tl_plan_open_supplier (plan, i);

      if (!tl_plan_has_supplier (plan, i))
        continue;
      if (is_replaced && !tl_gpu_is_given (&supplier->gpu))
        tl_record_assign (&supplier->gpu, &old->gpu);
      if (supplier->gpus_per_node == 0 && next->gpus_per_node != old->gpus_per_node)
        supplier->gpus_per_node = old->gpus_per_node;
      if (is_replaced && !isnan (supplier->relative_speed))
        tl_record_scale (supplier, "relative_speed", 1 / speed);
    }
}

static const TlAccelerator *
find_listed (const TlOwned *system, const TlPlan *plan, const TlCatalogue *catalogue)
{
  const char *id = tl_plan_get_gpu (plan, &system->supplier)->id;

  return id != NULL ? tl_catalogue_find_accelerator (catalogue, id, NULL) : NULL;
}

bool
tl_system_has_listed_price (const TlOwned *system, const TlPlan *plan, const TlCatalogue *catalogue)
{
  const TlAccelerator *listed = find_listed (system, plan, catalogue);

  return listed != NULL && !isnan (tl_or (listed->server_usd, listed->purchase_usd))
         && !isnan (tl_plan_get_dollar (plan));
}

/* A blank source for @value; or NULL, with the field empty, if the value is NAN. */
static TlSource *
put_listed (TlOwned *system, const char *key, double value)
{
  const TlField *field = tl_schema_find (&tl_owned_schema, key);

  tl_field_remove_source (field, system);
  tl_field_reset (field, system);
  if (!(value <= field->max))
    return NULL;
  tl_field_put_number (field, system, value);
  return tl_field_add_source (field, system);
}

void
tl_system_take_listed_price (TlOwned *system, const TlPlan *plan, const TlCatalogue *catalogue)
{
  const TlAccelerator *listed = find_listed (system, plan, catalogue);
  const int gpus = tl_plan_get_node_size (plan, &system->supplier);
  const double usd_per_gpu = listed == NULL ? NAN
                                            : tl_or (listed->server_usd / GPUS_PER_LISTED_SERVER,
                                                     listed->purchase_usd * TL_SERVER_OVER_CHIPS);
  TlSource *source =
      put_listed (system, "node_price", round (tl_plan_get_dollar (plan) * gpus * usd_per_gpu));

  if (source == NULL || listed == NULL)
    return;
  tl_source_note_dollars (source, plan);
  source->as_of = g_strdup (listed->price_as_of);
  source->assumed = isnan (listed->server_usd) || gpus != GPUS_PER_LISTED_SERVER;
  source->source = !source->assumed
                       ? g_strdup (listed->price_source)
                       : g_strdup_printf (isnan (listed->server_usd)
                                              ? _ ("1.64 times the chips’ price, from %s")
                                              : _ ("in proportion to a server with eight, from %s"),
                                          listed->price_source);
}

static void
take_busy_kw (TlOwned *system, const TlPlan *plan, const TlCatalogue *catalogue)
{
  const double rated_kw = tl_plan_get_gpu (plan, &system->supplier)->tdp_w / 1000
                          * tl_plan_get_node_size (plan, &system->supplier);
  TlSource *source =
      put_listed (system, "busy_kw", tl_round_to_figures (rated_kw * TL_SERVER_OVER_RATING, 3));

  if (source == NULL)
    return;
  source->source =
      /* xgettext:no-c-format */
      g_strdup (_ ("Epoch AI: a GPU draws 75% of its rating, and its server 1.8 times that"));
  source->as_of = g_strdup ("2024");
}

static void
take_idle_kw (TlOwned *system, const TlPlan *plan, const TlCatalogue *catalogue)
{
  TlSource *source = put_listed (
      system, "idle_kw",
      system->busy_kw > 0 ? tl_round_to_figures (system->busy_kw * IDLE_OVER_BUSY, 3) : NAN);

  if (source == NULL)
    return;
  source->source = g_strdup (_ ("a quarter of the busy draw"));
  source->assumed = true;
}

static void
take_rack_kw (TlOwned *system, const TlPlan *plan, const TlCatalogue *catalogue)
{
  const TlAccelerator *listed = find_listed (system, plan, catalogue);
  const bool is_listed =
      listed != NULL && tl_plan_get_node_size (plan, &system->supplier) == GPUS_PER_LISTED_SERVER;
  TlSource *source = put_listed (system, "rack_kw", is_listed ? listed->server_kw : NAN);

  if (source == NULL || !is_listed)
    return;
  source->source = g_strdup (listed->power_source);
  source->as_of = g_strdup (listed->power_as_of);
}

void
tl_system_take_listed_power (TlOwned *system, const TlPlan *plan, const TlCatalogue *catalogue)
{
  take_busy_kw (system, plan, catalogue);
  take_idle_kw (system, plan, catalogue);
  take_rack_kw (system, plan, catalogue);
}

/* What was typed stays. */
static void
follow_system (TlOwned *system, const TlPlan *plan, const TlCatalogue *catalogue)
{
  static const struct
  {
    const char *key;
    void (*take) (TlOwned *system, const TlPlan *plan, const TlCatalogue *catalogue);
  } derived[] = { { "node_price", tl_system_take_listed_price },
                  { "busy_kw", take_busy_kw },
                  { "idle_kw", take_idle_kw },
                  { "rack_kw", take_rack_kw } };

  for (gsize i = 0; i < G_N_ELEMENTS (derived); i++)
    if (tl_field_get_source (tl_schema_find (&tl_owned_schema, derived[i].key), system) != NULL)
      derived[i].take (system, plan, catalogue);
}

void
tl_plan_follow_hardware (TlPlan *plan, const TlCatalogue *catalogue, const TlPlan *before)
{
  tl_plan_pin_suppliers (plan, &before->cloud.supplier, &plan->cloud.supplier);
  for (guint i = 0; i < tl_plan_count_suppliers (plan); i++)
    {
      TlSupplier *supplier = tl_plan_open_supplier (plan, i);
      TlOwned *system = tl_as_system (supplier);
      const TlSupplier *old = tl_plan_supplier (before, i);
      const TlGpu *gpu = tl_plan_get_gpu (plan, supplier), *old_gpu = tl_plan_get_gpu (before, old);
      const bool is_replaced = tl_gpu_is_replaced (gpu, old_gpu);

      if (is_replaced)
        tl_plan_pin_runs (plan, i, old_gpu, gpu, false);
      if (system != NULL
          && (is_replaced
              || tl_plan_get_node_size (plan, supplier) != tl_plan_get_node_size (before, old)))
        follow_system (system, plan, catalogue);
    }
}
