/* Rent: by the hour, in blocks and by the term. */
#include "model/ledger/tl-ledger-private.h"
#include "model/place/tl-pool.h"

typedef struct
{
  GArray *ledger;
  const TlWorkload *workload;
  const TlSupply *supply;
  TlSpan span;   /* the year that was looked up last */
  double factor; /* its prices over the first year's */
} Books;

/* Turns to the prices of @supply that are in force at @hours. */
static void
turn_to (Books *books, guint supply, double hours)
{
  const TlDate start = books->workload->plan->start;

  hours += TL_INSTANT_HOURS;
  if (books->supply != NULL && books->supply->index == supply && hours >= books->span.from
      && hours < books->span.to)
    return;
  books->supply = &books->workload->supplies[supply];

  const double change = books->supply->cloud->price_change_per_year;
  const int year = change != 0 ? (int)(tl_date_hours_to_months (start, hours) / 12) : 0;

  books->span = change != 0 ? (TlSpan){ tl_date_months_to_hours (start, 12.0 * year),
                                        tl_date_months_to_hours (start, 12.0 * (year + 1)) }
                            : (TlSpan){ 0, INFINITY };
  books->factor = pow (1 + change, year);
}

/* To the supply that was turned to last. Overhead follows each payment for compute. */
static void
pay (const Books *books, TlItem item, int run, TlSpan paid, TlSpan used, double quantity,
     double first_price)
{
  const double overhead = books->workload->plan->overhead_share;
  const TlEntry entry = { item, (gint16)run, (gint16)books->supply->index, paid,
                          used, quantity,    first_price * books->factor };

  tl_ledger_add (books->ledger, entry);
  if (overhead > 0)
    tl_ledger_add (books->ledger, (TlEntry){ TL_ITEM_OVERHEAD, entry.run, entry.supply, paid, used,
                                             tl_entry_get_amount (&entry), overhead });
}

/* One entry for each price that is in force during the use. */
static void
pay_hourly (Books *books, TlItem item, const TlUse *use, double first_price)
{
  const double gpus = (item == TL_ITEM_COVERED ? -1 : 1) * use->nodes
                      * books->workload->supplies[use->supply].hardware.gpus_per_node;

  for (TlSpan span = { use->from, use->from }; span.to < use->to;)
    {
      turn_to (books, use->supply, span.to);
      span =
          (TlSpan){ span.to, books->span.to > span.to ? MIN (use->to, books->span.to) : use->to };
      pay (books, item, item == TL_ITEM_COVERED ? TL_NO_RUN : (int)use->run, span, span,
           gpus * (span.to - span.from), first_price);
    }
}

double
tl_use_get_paid_hours (const TlUse *use, const TlWorkload *workload)
{
  if (use->capacity != TL_CAPACITY_BLOCK)
    return use->to - use->from;

  const double block = workload->supplies[use->supply].cloud->block_days * TL_HOURS_PER_DAY;

  return block * MAX (ceil ((use->to - use->from - TL_INSTANT_HOURS) / block), 1);
}

void
tl_ledger_add_rent (GArray *ledger, const TlWorkload *workload, const TlPlacement *placement)
{
  Books books = { ledger, workload };

  TL_FOR_EACH (const TlUse, use, placement->uses)
    {
      const TlCloud *cloud = workload->supplies[use->supply].cloud;

      if (use->capacity == TL_CAPACITY_ON_DEMAND)
        pay_hourly (&books, TL_ITEM_ON_DEMAND, use, cloud->on_demand_per_gpu_hour);
      else if (use->capacity == TL_CAPACITY_SPOT)
        pay_hourly (&books, TL_ITEM_SPOT, use, cloud->spot_per_gpu_hour);
      else if (use->capacity == TL_CAPACITY_BLOCK)
        {
          turn_to (&books, use->supply, use->from);
          pay (&books, TL_ITEM_BLOCK, (int)use->run, (TlSpan){ use->from, use->from },
               (TlSpan){ use->from, use->to },
               tl_use_get_paid_hours (use, workload) * use->nodes * cloud->gpus_per_node,
               cloud->block_per_gpu_hour);
        }
    }
  for (const TlJob *job = workload->jobs; job < workload->jobs + workload->n_jobs; job++)
    if (job->instances > 0)
      pay_hourly (&books, TL_ITEM_INSTANCES,
                  &(TlUse){ (guint)(job - workload->jobs), job->home->index, TL_CAPACITY_ON_DEMAND,
                            job->run->start_day * TL_HOURS_PER_DAY, workload->horizon_hours,
                            job->instances / job->home->hardware.gpus_per_node },
                  job->run->instance_per_hour);
  TL_FOR_EACH (const TlUse, use, placement->covered)
    pay_hourly (&books, TL_ITEM_COVERED, use,
                workload->supplies[use->supply].cloud->on_demand_per_gpu_hour);
}

void
tl_ledger_add_terms (GArray *ledger, const TlWorkload *workload, const TlPlacement *placement)
{
  Books books = { ledger, workload };

  TL_FOR_EACH (const TlTerm, term, placement->terms)
    if (term->offer != NULL)
      {
        const TlSpan span = { term->from, term->to };
        const double gpu_hours = term->nodes
                                 * workload->supplies[term->supply].hardware.gpus_per_node
                                 * (span.to - span.from);

        turn_to (&books, term->supply, span.from);
        pay (&books, TL_ITEM_RESERVED_UPFRONT, TL_NO_RUN, (TlSpan){ span.from, span.from }, span,
             gpu_hours * term->offer->upfront_share, term->offer->per_gpu_hour);
        pay (&books, TL_ITEM_RESERVED, TL_NO_RUN, span, span,
             gpu_hours * (1 - term->offer->upfront_share), term->offer->per_gpu_hour);
      }
}
