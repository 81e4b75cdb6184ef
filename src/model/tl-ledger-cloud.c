/* Rent: by the hour, in blocks and by the term. */
#include "model/tl-ledger.h"
#include "model/tl-pool.h"

typedef struct
{
  GArray *ledger;
  const TlPlan *plan;
} Books;

static int
year_at (const TlPlan *plan, double hours)
{
  return plan->cloud.price_change_per_year == 0
             ? 0
             : (int)(tl_date_hours_to_months (plan->start, hours + TL_INSTANT_HOURS) / 12);
}

static double
price_in (const TlPlan *plan, double first_price, int year)
{
  return first_price * pow (1 + plan->cloud.price_change_per_year, year);
}

/* Overhead follows each payment for compute. */
static void
pay (const Books *books, TlEntry entry)
{
  tl_ledger_add (books->ledger, entry);
  if (books->plan->overhead_share > 0)
    tl_ledger_add (books->ledger,
                   (TlEntry){ TL_ITEM_OVERHEAD, entry.run, entry.paid, entry.used,
                              tl_entry_get_amount (&entry), books->plan->overhead_share });
}

/* One entry for each price that is in force during the use. */
static void
pay_hourly (const Books *books, TlItem item, const TlUse *use, double first_price)
{
  const TlPlan *plan = books->plan;
  const double gpus = (item == TL_ITEM_COVERED ? -1 : 1) * use->nodes * plan->cloud.gpus_per_node;
  TlSpan span = { use->from, use->from };

  for (int year = year_at (plan, use->from); span.to < use->to; year++)
    {
      const double anniversary = plan->cloud.price_change_per_year == 0
                                     ? INFINITY
                                     : tl_date_months_to_hours (plan->start, 12.0 * (year + 1));

      span = (TlSpan){ span.to, MIN (use->to, anniversary) };
      pay (books, (TlEntry){ item, item == TL_ITEM_COVERED ? TL_NO_RUN : (int)use->run, span, span,
                             gpus * (span.to - span.from), price_in (plan, first_price, year) });
    }
}

static void
pay_block (const Books *books, const TlUse *use)
{
  const TlCloud *cloud = &books->plan->cloud;
  const double block_hours = cloud->block_days * TL_HOURS_PER_DAY;
  const double blocks = MAX (ceil ((use->to - use->from - TL_INSTANT_HOURS) / block_hours), 1);

  pay (books, (TlEntry){ TL_ITEM_BLOCK,
                         (int)use->run,
                         { use->from, use->from },
                         { use->from, use->to },
                         blocks * block_hours * use->nodes * cloud->gpus_per_node,
                         price_in (books->plan, cloud->block_per_gpu_hour,
                                   year_at (books->plan, use->from)) });
}

static void
pay_term (const Books *books, const TlTerm *term, double nodes)
{
  const TlSpan span = { term->from, term->to };
  const double gpu_hours = nodes * books->plan->cloud.gpus_per_node * (term->to - term->from);
  const double price =
      price_in (books->plan, term->offer->per_gpu_hour, year_at (books->plan, term->from));

  pay (books, (TlEntry){ TL_ITEM_RESERVED_UPFRONT,
                         TL_NO_RUN,
                         { term->from, term->from },
                         span,
                         gpu_hours * term->offer->upfront_share,
                         price });
  pay (books, (TlEntry){ TL_ITEM_RESERVED, TL_NO_RUN, span, span,
                         gpu_hours * (1 - term->offer->upfront_share), price });
}

void
tl_ledger_add_cloud (GArray *ledger, const TlWorkload *workload, const TlPlacement *placement)
{
  const TlPlan *plan = workload->plan;
  const Books books = { ledger, plan };

  for (guint i = 0; i < placement->uses->len; i++)
    {
      const TlUse *use = &g_array_index (placement->uses, TlUse, i);

      if (use->capacity == TL_CAPACITY_ON_DEMAND)
        pay_hourly (&books, TL_ITEM_ON_DEMAND, use, plan->cloud.on_demand_per_gpu_hour);
      else if (use->capacity == TL_CAPACITY_SPOT)
        pay_hourly (&books, TL_ITEM_SPOT, use, plan->cloud.spot_per_gpu_hour);
      else if (use->capacity == TL_CAPACITY_BLOCK)
        pay_block (&books, use);
    }
  for (guint i = 0; i < workload->n_jobs; i++)
    if (workload->jobs[i].instances > 0)
      pay_hourly (&books, TL_ITEM_INSTANCES,
                  &(TlUse){ i, TL_CAPACITY_ON_DEMAND,
                            workload->jobs[i].run->start_day * TL_HOURS_PER_DAY,
                            workload->horizon_hours,
                            workload->jobs[i].instances / plan->cloud.gpus_per_node },
                  workload->jobs[i].run->instance_per_hour);
  for (guint i = 0; i < placement->covered->len; i++)
    pay_hourly (&books, TL_ITEM_COVERED, &g_array_index (placement->covered, TlUse, i),
                plan->cloud.on_demand_per_gpu_hour);
  for (guint i = 0; i < placement->terms->len; i++)
    pay_term (&books, &g_array_index (placement->terms, TlTerm, i), placement->mix.reserved_nodes);
}
