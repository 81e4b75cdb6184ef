/* What is stored, and for how long. It outlives the runs, but nothing is counted past the plan's
 * end. */
#include "model/ledger/tl-ledger-private.h"

typedef struct
{
  GArray *ledger;
  const TlWorkload *workload;
  const TlStorage *storage;
  int supply; /* that keeps it */
  double price;
  double runs_end, archived, deleted, end;
  double kept_gb; /* what is there when the runs end */
} Store;

static void
hold (const Store *store, TlItem item, int run, double gb, double from, double to, double price)
{
  to = fmin (to, store->end);
  tl_ledger_add_running (store->ledger, item, run, store->supply, (TlSpan){ from, to },
                         gb * fmax (to - from, 0) / TL_HOURS_PER_MONTH, price);
}

/* Holds something that moves to the archive with everything else, and goes by @until at the latest.
 */
static void
keep (const Store *store, TlItem item, int run, double gb, double from, double until)
{
  const TlStorage *storage = store->storage;

  until = fmin (until, store->deleted);
  hold (store, item, run, gb * storage->replicas, from, fmin (until, store->archived),
        store->price);
  hold (store, TL_ITEM_ARCHIVE, run, gb * storage->replicas, fmax (from, store->archived), until,
        storage->archive_per_gb_month);
}

static void
hold_checkpoints (const Store *store, const TlUse *use)
{
  const TlStorage *storage = store->storage;
  const TlSurvival *survival = tl_use_get_survival (use, store->workload);
  const double gb =
      tl_run_get_checkpoint_gb (store->workload->jobs[use->run].run) * storage->replicas;
  const double written =
      ceil ((survival->work + survival->redone) / survival->interval * (1 - 1e-12));
  const double kept = storage->checkpoints_kept.word == TL_NUMBER
                          ? fmin (storage->checkpoints_kept.number, written)
                          : written;

  if (isnan (gb * written))
    return;

  /* During the i-th interval, i - 1 have been written. */
  hold (store, TL_ITEM_CHECKPOINTS, (int)use->run, gb * (kept - kept * (kept + 1) / (2 * written)),
        use->from, use->to, store->price);
  hold (store, TL_ITEM_CHECKPOINTS, (int)use->run, gb * kept, use->to,
        use->to + storage->checkpoint_days * TL_HOURS_PER_DAY, store->price);
}

/* Walks back from the last copy, so that each knows when a newer version displaces it. */
static void
keep_results (Store *store, const GArray *uses)
{
  const TlStorage *storage = store->storage;
  const guint versions =
      storage->versions_kept.word == TL_NUMBER ? (guint)storage->versions_kept.number : G_MAXUINT;
  g_autoptr (GPtrArray) later_ends = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);

  for (guint i = 0; i < store->workload->n_jobs; i++)
    g_ptr_array_add (later_ends, g_array_new (FALSE, FALSE, sizeof (double)));
  for (guint i = uses->len; i-- > 0;)
    {
      const TlUse *use = &g_array_index (uses, TlUse, i);
      const TlJob *job = &store->workload->jobs[use->run];
      GArray *ends = later_ends->pdata[use->run];

      if (job->copies == 0 || use->part == TL_BEFORE_FALL_BACK)
        continue;

      const double weights = tl_or (tl_run_get_weights_gb (job->run), 0);
      const bool lasts = ends->len < versions;

      hold_checkpoints (store, use);
      keep (store, TL_ITEM_RESULTS, (int)use->run, storage->logs_gb + (lasts ? weights : 0),
            use->to, INFINITY);
      if (!lasts)
        keep (store, TL_ITEM_RESULTS, (int)use->run, weights, use->to,
              g_array_index (ends, double, ends->len - versions));
      store->kept_gb += storage->logs_gb + (lasts ? weights : 0);
      g_array_append_val (ends, use->to);
    }
}

/* Month by month, at each month's middle. */
static void
grow (const Store *store)
{
  for (int month = 0;
       store->storage->growth_per_year > 0
       && store->runs_end + month * TL_HOURS_PER_MONTH < fmin (store->deleted, store->end);
       month++)
    {
      const double from = store->runs_end + month * TL_HOURS_PER_MONTH;

      keep (store, TL_ITEM_GROWTH, TL_NO_RUN,
            store->kept_gb * (pow (1 + store->storage->growth_per_year, (month + 0.5) / 12) - 1),
            from, from + TL_HOURS_PER_MONTH);
    }
}

static int
compare_starts (const void *a, const void *b)
{
  return (((const TlUse *)a)->from > ((const TlUse *)b)->from)
         - (((const TlUse *)a)->from < ((const TlUse *)b)->from);
}

/* One file system, for as long as anything trains. */
static void
hold_fast_storage (const Store *store, const GArray *uses)
{
  g_autoptr (GArray) sorted = g_array_copy (tl_unconst (uses));
  double held_until = 0;

  g_array_sort (sorted, compare_starts);
  TL_FOR_EACH (const TlUse, use, sorted)
    {
      if (store->workload->jobs[use->run].serves)
        continue;
      hold (store, TL_ITEM_FAST_STORAGE, TL_NO_RUN, store->storage->fast_gb,
            fmax (use->from, held_until), use->to, store->storage->fast_per_gb_month);
      held_until = fmax (held_until, use->to);
    }
}

void
tl_ledger_add_storage (GArray *ledger, const TlWorkload *workload, const TlPlacement *placement)
{
  const TlStorage *storage = &workload->plan->storage;
  const double runs_end = tl_placement_get_runs_end (placement, workload);
  const TlSupply *keeper = &workload->supplies[tl_decision_get_data_at (&placement->decision)];
  Store store = {
    ledger,
    workload,
    storage,
    (int)keeper->index,
    tl_or (keeper->supplier->storage_per_gb_month, storage->per_gb_month),
    runs_end,
    .archived = isnan (storage->archive_per_gb_month)
                    ? INFINITY
                    : runs_end + storage->archive_after_months * TL_HOURS_PER_MONTH,
    .deleted = storage->keep_months.word == TL_NUMBER
                   ? runs_end + storage->keep_months.number * TL_HOURS_PER_MONTH
                   : INFINITY,
    .end = placement->end_hours,
    .kept_gb = storage->dataset_gb,
  };

  if (storage->fast_gb * storage->fast_per_gb_month > 0)
    hold_fast_storage (&store, placement->uses);
  if (store.price == 0 && isnan (storage->archive_per_gb_month))
    return;
  keep (&store, TL_ITEM_DATA_SET, TL_NO_RUN, storage->dataset_gb, 0, INFINITY);
  keep_results (&store, placement->uses);
  grow (&store);
}
