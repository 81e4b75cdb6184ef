/* Ownership: purchase, replacement and resale, then the cost of keeping nodes in service. */
#include "model/ledger/tl-ledger-private.h"

static double
price_per_node (const TlOwned *owned)
{
  return owned->node_price * (1 + owned->spare_share) * (1 + owned->network_share);
}

typedef struct
{
  GArray *ledger;
  const TlPlan *plan;
  const TlPlacement *placement;
  const TlOwned *owned;
  gint16 supply;
} Site;

static TlEntry
charge (const Site *site, TlItem item, TlSpan paid, TlSpan used, double quantity, double unit_price)
{
  return (TlEntry){ item, TL_NO_RUN, site->supply, paid, used, quantity, unit_price };
}

/* Returns when it is first paid for. */
static double
buy_and_sell (const Site *site, const TlHolding *holding)
{
  const TlPlan *plan = site->plan;
  const TlPlacement *placement = site->placement;
  const TlOwned *owned = site->owned;
  const double end_month = tl_date_hours_to_months (plan->start, placement->end_hours),
               ordered = tl_date_months_to_hours (plan->start, holding->start_month);
  double month = MIN (holding->start_month + owned->delivery_months, end_month), bought = ordered;

  for (bool last = false; !last;)
    {
      last = owned->life_months == 0 || month + owned->life_months >= plan->horizon_months;

      const double months = last ? end_month - month : owned->life_months;
      const TlSpan service = {
        MIN (tl_date_months_to_hours (plan->start, month), placement->end_hours),
        last ? placement->end_hours : tl_date_months_to_hours (plan->start, month + months)
      };

      tl_ledger_add (site->ledger, charge (site, TL_ITEM_PURCHASE, (TlSpan){ bought, bought },
                                           service, holding->nodes, price_per_node (owned)));
      if (owned->value_loss_per_year < 1)
        tl_ledger_add (site->ledger, charge (site, last ? TL_ITEM_FINAL_RESALE : TL_ITEM_RESALE,
                                             (TlSpan){ service.to, service.to }, service,
                                             -holding->nodes * price_per_node (owned),
                                             pow (1 - owned->value_loss_per_year, months / 12)));
      bought = service.to;
      month += months;
    }
  return ordered;
}

static TlSpan
get_service (const Site *site, double from)
{
  return (TlSpan){ MIN (from, site->placement->end_hours), site->placement->end_hours };
}

static void
draw_power (const Site *site)
{
  const TlOwned *owned = site->owned;

  TL_FOR_EACH (const TlTerm, term, site->placement->terms)
    {
      const TlSpan span = get_service (site, term->from);

      if (term->supply == (guint)site->supply)
        tl_ledger_add (site->ledger,
                       charge (site, TL_ITEM_IDLE_POWER, span, span,
                               term->nodes * owned->idle_kw * owned->pue * (span.to - span.from),
                               owned->price_per_kwh));
    }
  TL_FOR_EACH (const TlUse, use, site->placement->uses)
    {
      const TlSpan span = { use->from, use->to };

      if (use->supply == (guint)site->supply)
        tl_ledger_add (site->ledger,
                       (TlEntry){ TL_ITEM_BUSY_POWER, (gint16)use->run, site->supply, span, span,
                                  use->nodes * (owned->busy_kw - owned->idle_kw) * owned->pue
                                      * (span.to - span.from),
                                  owned->price_per_kwh });
    }
}

static void
pay_monthly (const Site *site, TlItem item, double from, double quantity, double unit_price)
{
  const TlSpan span = get_service (site, from);

  tl_ledger_add_monthly (site->ledger, site->plan->start,
                         charge (site, item, span, span, quantity, unit_price));
}

static void
add_site (const Site *site)
{
  const TlOwned *owned = site->owned;
  double ordered = INFINITY, opened = INFINITY;

  TL_FOR_EACH (const TlTerm, term, site->placement->terms)
    if (term->supply == (guint)site->supply)
      {
        ordered =
            fmin (ordered, buy_and_sell (site, &site->placement->decision.holdings[term->holding]));
        opened = fmin (opened, term->from);
      }
  if (isinf (opened))
    return;
  tl_ledger_add_running (site->ledger, TL_ITEM_SETUP, TL_NO_RUN, site->supply,
                         (TlSpan){ ordered, ordered }, 1, owned->setup_cost);
  draw_power (site);
  TL_FOR_EACH (const TlTerm, term, site->placement->terms)
    if (term->supply == (guint)site->supply)
      {
        pay_monthly (site, TL_ITEM_SPACE, term->from, term->nodes * owned->busy_kw,
                     owned->space_per_kw_month);
        pay_monthly (site, TL_ITEM_SUPPORT, term->from, 1 / 12.0,
                     term->nodes * price_per_node (owned) * owned->support_share_per_year);
      }
  pay_monthly (site, TL_ITEM_OPERATIONS, opened, 1 / 12.0, owned->staff_per_year);
}

void
tl_ledger_add_owned (GArray *ledger, const TlWorkload *workload, const TlPlacement *placement)
{
  for (guint i = 0; i < workload->n_supplies; i++)
    if (workload->supplies[i].system != NULL)
      add_site (
          &(Site){ ledger, workload->plan, placement, workload->supplies[i].system, (gint16)i });
}
