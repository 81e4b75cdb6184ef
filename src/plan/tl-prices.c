#include "plan/tl-prices.h"

#include "base/tl-format.h"
#include "base/tl-statistics.h"
#include "plan/tl-currency.h"
#include "plan/tl-key.h"
#include "plan/tl-supplier-check.h"

#define GPUS_PER_LISTED_SERVER 8

static const char *const price_keys[] = { "on_demand_per_gpu_hour", "spot_per_gpu_hour",
                                          "block_per_gpu_hour" };
static const int term_months[] = { [TL_PRICE_RESERVED_1Y] = 12, [TL_PRICE_RESERVED_3Y] = 36 };

static TlSlot
cloud_price (const TlPlan *plan, TlPriceKind kind)
{
  return (TlSlot){ tl_schema_find (&tl_cloud_schema, price_keys[kind]), &plan->cloud };
}

static TlSlot
term_price (TlReservation *term)
{
  return (TlSlot){ tl_schema_find (&tl_reservation_schema, "per_gpu_hour"), term };
}

static TlSlot
node_price (TlPlan *plan)
{
  return (TlSlot){ tl_schema_find (&tl_owned_schema, "node_price"), &plan->owned };
}

/* The on-demand, spot and block prices, then each term's. */
static guint
count_prices (const TlPlan *plan)
{
  return G_N_ELEMENTS (price_keys) + plan->cloud.reservations->len;
}

static TlSlot
nth_price (const TlPlan *plan, guint index)
{
  return index < G_N_ELEMENTS (price_keys)
             ? cloud_price (plan, index)
             : term_price (plan->cloud.reservations->pdata[index - G_N_ELEMENTS (price_keys)]);
}

/* The typical ratio of price @index to the on-demand price; NAN for a term that nobody lists. */
static double
typical_ratio (const TlPlan *plan, guint index, guint *n_offers)
{
  const TlReservation *term =
      index >= G_N_ELEMENTS (price_keys) ? nth_price (plan, index).record : NULL;

  for (TlPriceKind kind = 0; kind < TL_N_PRICE_KINDS; kind++)
    if (term != NULL ? term->months == term_months[kind] : kind == index)
      return tl_catalogue_get_typical_ratio (tl_catalogue_get_builtin (), kind, n_offers);
  return NAN;
}

static bool
is_assumed (TlSlot slot)
{
  const TlSource *source = tl_field_get_source (slot.field, slot.record);

  return source != NULL && source->assumed;
}

/* Works out the cloud price at @slot from the first real one. @reason may be NULL. */
static double
borrow_cloud_price (const TlPlan *plan, TlSlot slot, char **reason)
{
  double wanted = NAN, on_demand = NAN;
  guint n_wanted = 0, n_known = 0;

  for (guint i = 0; i < count_prices (plan); i++)
    {
      const TlSlot other = nth_price (plan, i);

      if (other.field == slot.field && other.record == slot.record)
        wanted = typical_ratio (plan, i, &n_wanted);
      else if (isnan (on_demand) && !is_assumed (other))
        on_demand =
            tl_field_get_number (other.field, other.record) / typical_ratio (plan, i, &n_known);
    }
  if (reason != NULL)
    {
      g_autofree char *share = tl_format_percent (wanted);

      *reason =
          wanted == 1 ? g_strdup_printf (
              _ ("worked back from another price by the median discount of %u catalogue offers"),
              n_known)
                      : g_strdup_printf (
                          _ ("%s of the on-demand price, the median of %u catalogue offers"), share,
                          n_wanted);
    }
  return tl_round_to_figures (on_demand * wanted, 3);
}

static void
assume_price (TlPlan *plan, TlSlot slot)
{
  g_autofree char *reason = NULL;
  const double price = borrow_cloud_price (plan, slot, &reason);

  if (!(price <= slot.field->max))
    return;
  tl_field_put_number (slot.field, tl_slot_open (slot, plan), price);

  TlSource *source = tl_field_add_source (slot.field, tl_slot_open (slot, plan));

  source->source = g_steal_pointer (&reason);
  source->assumed = true;
}

/* A borrowed discount follows the price that it is a discount on. */
static void
borrow_afresh (TlPlan *plan)
{
  for (guint i = 0; i < count_prices (plan); i++)
    if (is_assumed (nth_price (plan, i)))
      assume_price (plan, nth_price (plan, i));
}

static const TlAccelerator *
listed_owned_gpu (const TlPlan *plan, const TlCatalogue *catalogue)
{
  const char *id = tl_plan_get_owned_gpu (plan)->id;
  const TlAccelerator *listed =
      id != NULL ? tl_catalogue_find_accelerator (catalogue, id, NULL) : NULL;

  return listed != NULL && !isnan (listed->purchase_usd) && !isnan (tl_plan_get_dollar (plan))
             ? listed
             : NULL;
}

static void
borrow_node_price (TlPlan *plan, const TlCatalogue *catalogue)
{
  const TlAccelerator *listed = listed_owned_gpu (plan, catalogue);
  const int gpus = tl_plan_get_owned_gpus_per_node (plan);
  const TlSlot slot = node_price (plan);

  plan->owned.node_price = listed == NULL
                               ? NAN
                               : round (tl_plan_get_dollar (plan) * gpus
                                        * tl_or (listed->server_usd / GPUS_PER_LISTED_SERVER,
                                                 listed->purchase_usd * TL_SERVER_OVER_CHIPS));
  if (listed == NULL)
    return;

  TlSource *source = tl_field_add_source (slot.field, tl_slot_open (slot, plan));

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
take_price (TlSlot slot, const TlOffer *offer, TlPriceKind kind, TlPlan *plan)
{
  const bool own_spot = kind == TL_PRICE_SPOT && offer->spot_source != NULL;
  const bool own_block = kind == TL_PRICE_BLOCK && offer->block_source != NULL;

  tl_field_remove_source (slot.field, tl_slot_open (slot, plan));
  tl_field_put_number (slot.field, tl_slot_open (slot, plan),
                       tl_plan_get_dollar (plan) * tl_offer_get_price (offer, kind));
  if (isnan (tl_offer_get_price (offer, kind)))
    return;

  TlSource *source = tl_field_add_source (slot.field, tl_slot_open (slot, plan));

  source->source = g_strdup (own_spot    ? offer->spot_source
                             : own_block ? offer->block_source
                                         : offer->source);
  source->as_of = g_strdup (own_spot    ? offer->spot_as_of
                            : own_block ? offer->block_as_of
                                        : offer->as_of);
  source->unverified = offer->unverified && !own_spot && !own_block;
  tl_source_note_dollars (source, plan);
}

/* A pilot's rate, and a node's price and power, belong to the hardware they were typed for. */
static void
follow_hardware (TlPlan *plan, const TlPlan *before)
{
  for (guint i = 0;
       i < plan->runs->len && g_strcmp0 (plan->cloud.gpu.id, before->cloud.gpu.id) != 0; i++)
    tl_run_drop_pilot (tl_plan_run (plan, i));
  if (isnan (plan->owned.node_price))
    return;
  if (!tl_gpu_is_given (&plan->owned.gpu)
      && g_strcmp0 (plan->cloud.gpu.id, before->cloud.gpu.id) != 0)
    tl_record_assign (&plan->owned.gpu, &before->cloud.gpu);
  if (plan->owned.gpus_per_node == 0 && plan->cloud.gpus_per_node != before->cloud.gpus_per_node)
    plan->owned.gpus_per_node = before->cloud.gpus_per_node;
}

bool
tl_prices_take_offer (TlPlan *plan, const TlCatalogue *catalogue, const TlOffer *offer,
                      GError **error)
{
  const TlAccelerator *accelerator = tl_catalogue_find_accelerator (catalogue, offer->gpu, error);
  g_autoptr (TlPlan) before = tl_plan_copy (plan);
  TlCloud *cloud = &plan->cloud;

  if (accelerator == NULL)
    return false;
  if (!tl_plan_check_dollar (plan, error))
    return false;

  tl_field_put_text (&cloud->provider, offer->provider);
  tl_field_put_text (&cloud->region, offer->region);
  tl_field_put_text (&cloud->instance, offer->instance);
  tl_record_assign (&cloud->gpu, &accelerator->gpu);
  cloud->gpus_per_node = offer->gpus_per_node;
  tl_field_reset (tl_schema_find (&tl_cloud_schema, "reservations"), cloud);
  for (TlPriceKind kind = 0; kind < TL_N_PRICE_KINDS; kind++)
    {
      if (term_months[kind] > 0)
        {
          TlReservation *term = tl_record_new (&tl_reservation_schema);

          term->months = term_months[kind];
          term->upfront_share =
              isnan (tl_offer_get_price (offer, kind)) ? 0 : offer->reserved_upfront_share;
          g_ptr_array_add (cloud->reservations, term);
        }
      take_price (nth_price (plan, kind), offer, kind, plan);
    }
  follow_hardware (plan, before);
  return true;
}

bool
tl_plan_add_offer (TlPlan *plan, const TlCatalogue *catalogue, const TlOffer *offer, GError **error)
{
  g_autoptr (TlPlan) alone = tl_plan_new ();

  if (tl_plan_count_suppliers (plan) - !tl_plan_has_supplier (plan, TL_FIRST_SYSTEM)
      >= TL_MAX_SUPPLIERS)
    return tl_fail (error, TL_ERROR_LIMIT,
                    _ ("%s: A plan holds at most %d suppliers. Remove some of them."), "clouds",
                    TL_MAX_SUPPLIERS);
  tl_field_put_text (&alone->currency, plan->currency);
  alone->currency_per_usd = plan->currency_per_usd;
  if (!tl_prices_take_offer (alone, catalogue, offer, error))
    return false;
  alone->cloud.name = tl_plan_make_supplier_name (plan, offer->provider);
  alone->cloud.price_change_per_year = plan->cloud.price_change_per_year;
  g_ptr_array_add (plan->clouds, tl_record_copy (&alone->cloud));
  return true;
}

bool
tl_offer_can_hold (const TlOffer *offer, const TlPlan *plan)
{
  TL_FOR_EACH_ITEM (const TlRun, run, plan->runs)
    if (!tl_run_has (run, TL_RUN_IS_ONGOING) && run->only_on == NULL && !run->stays_on_prem
        && run->gpus > offer->gpus_per_node && offer->gpus_per_node < 4)
      return false;
  return true;
}

bool
tl_prices_can_borrow (const TlPlan *plan, const TlCatalogue *catalogue, const char *key)
{
  TlSlot slot;

  if (!tl_plan_find (plan, key, &slot, NULL) || !tl_field_is_missing (slot.field, slot.record))
    return false;
  if (slot.field == tl_schema_find (&tl_owned_schema, "node_price"))
    return listed_owned_gpu (plan, catalogue) != NULL;
  return slot.field->unit == TL_UNIT_MONEY_PER_GPU_HOUR
         && borrow_cloud_price (plan, slot, NULL) <= slot.field->max;
}

void
tl_prices_borrow (TlPlan *plan, const TlCatalogue *catalogue, const char *key)
{
  TlSlot slot;

  if (!tl_prices_can_borrow (plan, catalogue, key) || !tl_plan_find (plan, key, &slot, NULL))
    return;
  if (slot.record == &plan->owned)
    borrow_node_price (plan, catalogue);
  else
    assume_price (plan, slot);
}

void
tl_prices_follow_edit (TlPlan *plan, const TlCatalogue *catalogue, const TlPlan *before,
                       bool on_screen)
{
  const bool other_gpu = g_strcmp0 (plan->cloud.gpu.id, before->cloud.gpu.id) != 0;
  const bool other_size = plan->cloud.gpus_per_node != before->cloud.gpus_per_node;
  const bool other_provider = g_strcmp0 (plan->cloud.provider, before->cloud.provider) != 0;

  if (other_gpu || other_size || other_provider)
    {
      g_clear_pointer (&plan->cloud.region, g_free);
      g_clear_pointer (&plan->cloud.instance, g_free);
      for (guint i = 0; i < count_prices (plan); i++)
        {
          const TlSlot slot = nth_price (plan, i);
          const bool assumed = is_assumed (slot);
          TlSource *source = tl_field_open_source (slot.field, tl_slot_open (slot, plan));

          /* Someone who typed a node's price expects it to stay while the node's size is corrected.
           */
          if (on_screen && other_size && plan->cloud.quote_per == TL_QUOTE_PER_NODE)
            tl_field_put_number (slot.field, tl_slot_open (slot, plan),
                                 MIN (slot.field->max, tl_field_get_number (slot.field, slot.record)
                                                           * before->cloud.gpus_per_node
                                                           / plan->cloud.gpus_per_node));
          if (assumed)
            source->value = tl_field_get_number (slot.field, slot.record);
          else
            tl_field_remove_source (slot.field, tl_slot_open (slot, plan));
        }
      if (on_screen)
        follow_hardware (plan, before);
    }

  for (guint i = 0; i < count_prices (plan) && count_prices (plan) == count_prices (before); i++)
    if (!is_assumed (nth_price (plan, i))
        && !tl_field_equal (nth_price (plan, i).field, nth_price (plan, i).record,
                            nth_price (before, i).record))
      {
        borrow_afresh (plan);
        break;
      }

  const bool other_node =
      g_strcmp0 (tl_plan_get_owned_gpu (plan)->id, tl_plan_get_owned_gpu (before)->id) != 0
      || tl_plan_get_owned_gpus_per_node (plan) != tl_plan_get_owned_gpus_per_node (before);

  if (other_node && tl_plan_get_source (plan, "owned.node_price") != NULL)
    borrow_node_price (plan, catalogue);
}

char *
tl_prices_describe_offer (const TlPlan *plan)
{
  const TlCloud *cloud = &plan->cloud;

  if (cloud->provider == NULL || cloud->instance == NULL)
    return g_strdup (cloud->provider);
  if (cloud->region == NULL)
    return g_strdup_printf ("%s %s", cloud->provider, cloud->instance);
  return g_strdup_printf ("%s %s, %s", cloud->provider, cloud->instance, cloud->region);
}

/* The newest offer that has a price of @kind for what the plan rents. */
static const TlOffer *
find_newest (const TlCloud *cloud, const TlCatalogue *catalogue, TlPriceKind kind)
{
  const GPtrArray *offers = catalogue->offers;
  const TlOffer *newest = NULL;

  TL_FOR_EACH_ITEM (const TlOffer, offer, offers)
    if (tl_offer_is_for (offer, cloud->provider, cloud->instance, cloud->region)
        && g_strcmp0 (offer->gpu, cloud->gpu.id) == 0 && !isnan (tl_offer_get_price (offer, kind))
        && (newest == NULL
            || tl_as_of_get_date (offer->as_of) >= tl_as_of_get_date (newest->as_of)))
      newest = offer;
  return newest;
}

static bool
is_outdated_by (TlSlot slot, const TlOffer *offer)
{
  const TlSource *source = tl_field_get_source (slot.field, slot.record);

  if (source == NULL)
    return tl_field_is_missing (slot.field, slot.record);
  return source->assumed || tl_as_of_get_date (offer->as_of) >= tl_as_of_get_date (source->as_of);
}

bool
tl_prices_update (TlPlan *plan, const TlCatalogue *catalogue, GError **error)
{
  g_autoptr (TlPlan) before = tl_plan_copy (plan);
  bool changed = false;

  if (!tl_plan_check_dollar (plan, error))
    return false;
  for (guint i = 0; i < count_prices (plan); i++)
    for (TlPriceKind kind = 0; kind < TL_N_PRICE_KINDS; kind++)
      {
        const TlSlot slot = nth_price (plan, i);
        const bool is_kind =
            i < G_N_ELEMENTS (price_keys)
                ? kind == i
                : ((const TlReservation *)slot.record)->months == term_months[kind];
        const TlOffer *offer = is_kind ? find_newest (&plan->cloud, catalogue, kind) : NULL;

        if (offer == NULL || !is_outdated_by (slot, offer))
          continue;
        take_price (slot, offer, kind, plan);

        const TlSource *old = tl_field_get_source (slot.field, nth_price (before, i).record),
                       *new = tl_field_get_source (slot.field, slot.record);

        changed |= old == NULL || fabs (new->value - old->value) > 1e-9 * old->value
                   || g_strcmp0 (new->as_of, old->as_of) != 0;
      }
  borrow_afresh (plan);
  return changed
         || tl_fail (
             error, TL_ERROR_INVALID,
             _ ("The catalogue has no newer price for this plan’s instance and region, and prices "
                "that you typed stay. Import a price list, or choose another offer."));
}
