/* Ownership: purchase, replacement and resale, then the cost of keeping nodes in service. */
#include "model/ledger/tl-ledger.h"

static double
price_per_node (const TlOwned *owned)
{
  return owned->node_price * (1 + owned->spare_share) * (1 + owned->network_share);
}

static void
buy_and_sell (GArray *ledger, const TlPlan *plan, const TlPlacement *placement)
{
  const TlOwned *owned = &plan->owned;
  const double nodes = placement->mix.owned_nodes;
  const double end_month = tl_date_hours_to_months (plan->start, placement->end_hours);
  double month = MIN (owned->delivery_months, end_month), bought = 0;

  for (bool last = false; !last;)
    {
      last = owned->life_months == 0 || month + owned->life_months >= plan->horizon_months;

      const double months = last ? end_month - month : owned->life_months;
      const TlSpan service = {
        MIN (tl_date_months_to_hours (plan->start, month), placement->end_hours),
        last ? placement->end_hours : tl_date_months_to_hours (plan->start, month + months)
      };

      tl_ledger_add (ledger, (TlEntry){ TL_ITEM_PURCHASE,
                                        TL_NO_RUN,
                                        { bought, bought },
                                        service,
                                        nodes,
                                        price_per_node (owned) });
      if (owned->value_loss_per_year < 1)
        tl_ledger_add (ledger, (TlEntry){ last ? TL_ITEM_FINAL_RESALE : TL_ITEM_RESALE,
                                          TL_NO_RUN,
                                          { service.to, service.to },
                                          service,
                                          -nodes * price_per_node (owned),
                                          pow (1 - owned->value_loss_per_year, months / 12) });
      bought = service.to;
      month += months;
    }
  if (owned->setup_cost > 0)
    tl_ledger_add (ledger,
                   (TlEntry){ TL_ITEM_SETUP, TL_NO_RUN, { 0, 0 }, { 0, 0 }, 1, owned->setup_cost });
}

static void
draw_power (GArray *ledger, const TlOwned *owned, const TlPlacement *placement, TlSpan service)
{
  tl_ledger_add (ledger, (TlEntry){ TL_ITEM_IDLE_POWER, TL_NO_RUN, service, service,
                                    placement->mix.owned_nodes * owned->idle_kw * owned->pue
                                        * (service.to - service.from),
                                    owned->price_per_kwh });
  for (guint i = 0; i < placement->uses->len; i++)
    {
      const TlUse *use = &g_array_index (placement->uses, TlUse, i);
      const TlSpan span = { use->from, use->to };

      if (use->capacity == TL_CAPACITY_OWNED)
        tl_ledger_add (ledger, (TlEntry){ TL_ITEM_BUSY_POWER, (int)use->run, span, span,
                                          use->nodes * (owned->busy_kw - owned->idle_kw)
                                              * owned->pue * (span.to - span.from),
                                          owned->price_per_kwh });
    }
}

void
tl_ledger_add_owned (GArray *ledger, const TlWorkload *workload, const TlPlacement *placement)
{
  const TlPlan *plan = workload->plan;
  const TlOwned *owned = &plan->owned;
  const double nodes = placement->mix.owned_nodes;
  const TlSpan service = { MIN (placement->delivery_hours, placement->end_hours),
                           placement->end_hours };

  buy_and_sell (ledger, plan, placement);
  draw_power (ledger, owned, placement, service);
  tl_ledger_add_monthly (ledger, plan->start,
                         (TlEntry){ TL_ITEM_SPACE, TL_NO_RUN, service, service,
                                    nodes * owned->busy_kw, owned->space_per_kw_month });
  tl_ledger_add_monthly (
      ledger, plan->start,
      (TlEntry){ TL_ITEM_SUPPORT, TL_NO_RUN, service, service, 1 / 12.0,
                 nodes * price_per_node (owned) * owned->support_share_per_year });
  tl_ledger_add_monthly (ledger, plan->start,
                         (TlEntry){ TL_ITEM_OPERATIONS, TL_NO_RUN, service, service, 1 / 12.0,
                                    owned->staff_per_year });
}
