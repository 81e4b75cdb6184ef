#include "model/resolve/tl-decision.h"

static void
make_room_for_mix (TlDecision *decision)
{
  if (decision->n_holdings < TL_MIX_HOLDINGS)
    tl_decision_aim_mix (decision, TL_FIRST_SYSTEM, TL_FIRST_CLOUD);
}

static double
get_count (TlEither nodes)
{
  return nodes.word == TL_NUMBER ? nodes.number : 0;
}

TlDecision
tl_decision_resolve (const TlPlan *plan, const TlStrategy *strategy)
{
  const int rent_from = tl_plan_find_cloud (plan, strategy->rent_from) != NULL
                            ? tl_plan_find_supplier (plan, strategy->rent_from)
                            : TL_NO_SUPPLY,
            data_at = tl_plan_find_supplier (plan, strategy->data_at);
  TlDecision decision = {
    .rent_from = (guint)MAX (rent_from, TL_FIRST_CLOUD),
    .overflow = strategy->overflow == TL_OVERFLOW_BEST ? TL_OVERFLOW_ON_DEMAND : strategy->overflow,
    .max_wait_hours = strategy->max_wait_hours,
    .falls_back = strategy->falls_back,
    .rents_cheapest = strategy->rent_from != NULL && rent_from == TL_NO_SUPPLY,
    .places_data = data_at != TL_NO_SUPPLY,
    .data_at = (guint)MAX (data_at, TL_FIRST_CLOUD),
  };

  tl_decision_set_mix (&decision,
                       (TlMix){ get_count (strategy->owned_nodes),
                                get_count (strategy->reserved_nodes), strategy->reserved_months });
  TL_FOR_EACH_ITEM (const TlOrder, order, strategy->holdings)
    {
      const guint supply = (guint)tl_plan_find_supplier (plan, order->from);
      const bool is_cloud = tl_as_cloud (tl_plan_supplier (plan, supply)) != NULL;

      tl_decision_add (&decision,
                       (TlHolding){ (guint16)supply, (guint16)(is_cloud ? order->months : 0),
                                    is_cloud && !order->renews, !is_cloud && order->lease,
                                    order->nodes, order->start_month });
    }
  return decision;
}

static char *
copy_name (const TlPlan *plan, guint supply)
{
  return g_strdup (tl_supplier_get_name (tl_plan_supplier (plan, supply)));
}

static void
add_orders (GPtrArray *orders, const TlDecision *decision, guint first, const TlPlan *plan)
{
  for (const TlHolding *held = decision->holdings + first;
       held < decision->holdings + decision->n_holdings; held++)
    if (held->nodes > 0)
      {
        const TlCloud *cloud = tl_as_cloud (tl_plan_supplier (plan, held->supply));
        const TlReservation *term = cloud != NULL ? tl_cloud_find_term (cloud, held->months) : NULL;
        TlOrder *order = tl_record_new (&tl_order_schema);

        order->from = copy_name (plan, held->supply);
        order->nodes = (int)fmin (held->nodes, TL_MAX_GPUS);
        order->start_month = held->start_month;
        order->months = term != NULL ? term->months : held->months;
        order->renews = !held->expires;
        order->lease = held->leases;
        g_ptr_array_add (orders, order);
      }
}

GPtrArray *
tl_decision_list_orders (const TlDecision *decision, const TlPlan *plan)
{
  GPtrArray *orders = tl_list_new ();

  add_orders (orders, decision, 0, plan);
  return orders;
}

static bool
is_shorthand (const TlHolding *held, guint first)
{
  return held->nodes == 0 || held->supply == first;
}

TlStrategy *
tl_decision_to_strategy (const TlDecision *decision, const TlPlan *plan)
{
  TlStrategy *strategy = tl_record_new (&tl_strategy_schema);
  const TlMix mix = tl_decision_get_mix (decision);
  const bool is_short = is_shorthand (&decision->holdings[TL_MIX_OWNED], TL_FIRST_SYSTEM)
                        && is_shorthand (&decision->holdings[TL_MIX_RESERVED], TL_FIRST_CLOUD);

  if (is_short)
    {
      strategy->owned_nodes.number = mix.owned_nodes;
      strategy->reserved_nodes.number = mix.reserved_nodes;
      strategy->reserved_months = mix.reserved_nodes > 0 ? mix.reserved_months : 0;
    }
  add_orders (strategy->holdings, decision, is_short ? TL_MIX_HOLDINGS : 0, plan);
  if (decision->rents_cheapest)
    strategy->rent_from = g_strdup (TL_CHEAPEST_CLOUD);
  else if (decision->rent_from != TL_FIRST_CLOUD)
    strategy->rent_from = copy_name (plan, decision->rent_from);
  if (decision->places_data)
    strategy->data_at = copy_name (plan, decision->data_at);
  strategy->overflow = decision->overflow;
  strategy->max_wait_hours = decision->max_wait_hours;
  strategy->falls_back = decision->falls_back;
  return strategy;
}

TlMix
tl_decision_get_mix (const TlDecision *decision)
{
  const TlHolding *reserved = &decision->holdings[TL_MIX_RESERVED];

  return (TlMix){ decision->holdings[TL_MIX_OWNED].nodes, reserved->nodes, reserved->months };
}

void
tl_decision_set_mix (TlDecision *decision, TlMix mix)
{
  make_room_for_mix (decision);
  decision->holdings[TL_MIX_OWNED].nodes = mix.owned_nodes;
  decision->holdings[TL_MIX_RESERVED].nodes = mix.reserved_nodes;
  decision->holdings[TL_MIX_RESERVED].months = (guint16)mix.reserved_months;
}

void
tl_decision_aim_mix (TlDecision *decision, guint system, guint cloud)
{
  decision->holdings[TL_MIX_OWNED].supply = (guint16)system;
  decision->holdings[TL_MIX_RESERVED].supply = (guint16)cloud;
  decision->n_holdings = MAX (decision->n_holdings, TL_MIX_HOLDINGS);
}

bool
tl_decision_add (TlDecision *decision, TlHolding holding)
{
  make_room_for_mix (decision);
  if (decision->n_holdings == TL_MAX_HOLDINGS)
    return false;
  decision->holdings[decision->n_holdings++] = holding;
  return true;
}

char *
tl_decision_identify (const TlDecision *decision)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%u %d %u %d %a %d", decision->rent_from, decision->rents_cheapest,
                   tl_decision_get_data_at (decision), decision->overflow, decision->max_wait_hours,
                   decision->falls_back);
  TL_FOR_EACH_HOLDING (held, decision)
    if (held->nodes > 0)
      g_string_append_printf (text, ", %u %a %a %d %d %d", held->supply, held->nodes,
                              held->start_month, held->months, held->expires, held->leases);
  return g_string_free (text, FALSE);
}
