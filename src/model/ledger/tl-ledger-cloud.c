/* Rent: by the hour, in blocks and by the term. */
#include "model/ledger/tl-ledger.h"
#include "model/place/tl-pool.h"

typedef struct
{
  GArray *ledger;
  const TlPlan *plan;
  TlSpan span;   /* the year that was looked up last */
  double factor; /* its prices over the first year's */
} Books;

/* Turns to the prices that are in force at @hours. */
static void
turn_to (Books *books, double hours)
{
  const TlPlan *plan = books->plan;

  hours += TL_INSTANT_HOURS;
  if (plan->cloud.price_change_per_year == 0)
    *books = (Books){ books->ledger, plan, .span = { 0, INFINITY }, .factor = 1 };
  if (hours >= books->span.from && hours < books->span.to)
    return;

  const int year = (int)(tl_date_hours_to_months (plan->start, hours) / 12);

  books->span = (TlSpan){ tl_date_months_to_hours (plan->start, 12.0 * year),
                          tl_date_months_to_hours (plan->start, 12.0 * (year + 1)) };
  books->factor = pow (1 + plan->cloud.price_change_per_year, year);
}

static double
price_at (Books *books, double first_price, double hours)
{
  turn_to (books, hours);
  return first_price * books->factor;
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
pay_hourly (Books *books, TlItem item, const TlUse *use, double first_price)
{
  const TlPlan *plan = books->plan;
  const double gpus = (item == TL_ITEM_COVERED ? -1 : 1) * use->nodes * plan->cloud.gpus_per_node;
  TlSpan span = { use->from, use->from };

  while (span.to < use->to)
    {
      const double price = price_at (books, first_price, span.to);

      span =
          (TlSpan){ span.to, books->span.to > span.to ? MIN (use->to, books->span.to) : use->to };
      pay (books, (TlEntry){ item, item == TL_ITEM_COVERED ? TL_NO_RUN : (int)use->run, span, span,
                             gpus * (span.to - span.from), price });
    }
}

double
tl_use_get_paid_hours (const TlUse *use, const TlPlan *plan)
{
  const double block = plan->cloud.block_days * TL_HOURS_PER_DAY, hours = use->to - use->from;

  return use->capacity == TL_CAPACITY_BLOCK
             ? block * MAX (ceil ((hours - TL_INSTANT_HOURS) / block), 1)
             : hours;
}

static void
pay_block (Books *books, const TlUse *use)
{
  const TlCloud *cloud = &books->plan->cloud;

  pay (books,
       (TlEntry){ TL_ITEM_BLOCK,
                  (int)use->run,
                  { use->from, use->from },
                  { use->from, use->to },
                  tl_use_get_paid_hours (use, books->plan) * use->nodes * cloud->gpus_per_node,
                  price_at (books, cloud->block_per_gpu_hour, use->from) });
}

static void
pay_term (Books *books, const TlTerm *term, double nodes)
{
  const TlSpan span = { term->from, term->to };
  const double gpu_hours = nodes * books->plan->cloud.gpus_per_node * (term->to - term->from);
  const double price = price_at (books, term->offer->per_gpu_hour, term->from);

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
  Books books = { ledger, plan };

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
  tl_ledger_add_terms (ledger, workload, placement);
}

void
tl_ledger_add_terms (GArray *ledger, const TlWorkload *workload, const TlPlacement *placement)
{
  Books books = { ledger, workload->plan };

  for (guint i = 0; i < placement->terms->len; i++)
    pay_term (&books, &g_array_index (placement->terms, TlTerm, i), placement->mix.reserved_nodes);
}
