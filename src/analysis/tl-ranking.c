#include "analysis/tl-ranking.h"
#include "analysis/tl-search.h"
#include "base/tl-format.h"
#include "base/tl-threads.h"
#include "plan/tl-plan-check.h"
#include "plan/tl-variant.h"

#define MOST_DOUBLINGS 3

typedef struct
{
  const TlPlan *plan;
  const TlCatalogue *catalogue;
  GCancellable *cancellable;
  GArray *ranks;
} Ranking;

static void
evaluate (guint index, void *data)
{
  const Ranking *ranking = data;
  TlRankedOffer *ranked = &g_array_index (ranking->ranks, TlRankedOffer, index);
  g_autoptr (TlPlan) variant =
      tl_ranked_offer_make_plan (ranked, ranking->plan, ranking->catalogue);
  g_autoptr (TlOutcome) outcome =
      variant != NULL ? tl_search_evaluate_chosen (variant, ranking->cancellable) : NULL;

  if (outcome == NULL
      || (outcome->placement.obstacle == TL_OBSTACLE_NONE && !tl_outcome_has_total (outcome)))
    return;

  /* What a measured run needs is not known, only that it fitted where it was measured. */
  const bool may_not_fit = tl_plan_has_measured_runs (variant)
                           && variant->cloud.gpu.memory_gb < ranking->plan->cloud.gpu.memory_gb;

  ranked->standing =
      outcome->feasible && !may_not_fit ? TL_STANDING_RANKED : TL_STANDING_DOES_NOT_FIT;
  ranked->total = outcome->total;
  ranked->elapsed_hours = outcome->elapsed_hours;
  ranked->on_time = outcome->on_time;
  ranked->beyond_evidence = outcome->beyond_evidence;
}

static void
add_ranked (GArray *ranks, const TlOffer *offer, double scale)
{
  const TlRankedOffer ranked = { offer, scale, TL_STANDING_NO_PRICE, NAN, NAN };

  g_array_append_val (ranks, ranked);
}

static int
compare_totals (const void *left, const void *right)
{
  const TlRankedOffer *a = left, *b = right;

  if (a->standing != b->standing)
    return (int)a->standing - (int)b->standing;
  return (tl_or (a->total, INFINITY) > tl_or (b->total, INFINITY))
         - (tl_or (a->total, INFINITY) < tl_or (b->total, INFINITY));
}

static int
compare_finishes (const void *left, const void *right)
{
  const TlRankedOffer *a = left, *b = right;

  return a->elapsed_hours != b->elapsed_hours ? (a->elapsed_hours > b->elapsed_hours ? 1 : -1)
                                              : compare_totals (a, b);
}

/* The sizes that differ from one another. */
static void
add_sizes (GArray *ranks, const TlPlan *plan, const TlCatalogue *catalogue, const TlOffer *offer)
{
  g_autoptr (TlPlan) last = NULL;

  for (int doublings = -MOST_DOUBLINGS; doublings <= MOST_DOUBLINGS; doublings++)
    {
      g_autoptr (TlPlan) scaled =
          tl_ranked_offer_make_plan (&(TlRankedOffer){ offer, exp2 (doublings) }, plan, catalogue);

      if (scaled != NULL && last != NULL && tl_record_equal (scaled, last))
        {
          if (doublings <= 0)
            g_array_index (ranks, TlRankedOffer, ranks->len - 1).scale = exp2 (doublings);
          continue;
        }
      add_ranked (ranks, offer, exp2 (doublings));
      g_clear_pointer (&last, tl_plan_unref);
      last = g_steal_pointer (&scaled);
    }
}

GArray *
tl_ranking_of_offers (const TlPlan *plan, const TlCatalogue *catalogue, GCancellable *cancellable)
{
  const GPtrArray *offers = catalogue->offers;
  GArray *ranks = g_array_new (FALSE, FALSE, sizeof (TlRankedOffer));

  for (guint i = 0; i < offers->len; i++)
    add_ranked (ranks, offers->pdata[i], 1);
  tl_parallel_for (ranks->len, 0, evaluate, &(Ranking){ plan, catalogue, cancellable, ranks },
                   cancellable);
  g_array_sort (ranks, compare_totals);
  return ranks;
}

GArray *
tl_ranking_of_trade_offs (const TlPlan *plan, const TlCatalogue *catalogue,
                          GCancellable *cancellable)
{
  g_autoptr (GArray) offers = tl_ranking_of_offers (plan, catalogue, cancellable);
  g_autoptr (GHashTable) gpus = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *ranks = g_array_new (FALSE, FALSE, sizeof (TlRankedOffer));
  double least = INFINITY;

  add_sizes (ranks, plan, catalogue, NULL);
  /* One that does not fit may do so on more GPUs. */
  TL_FOR_EACH (const TlRankedOffer, ranked, offers)
    if (!isnan (ranked->total) && g_hash_table_add (gpus, ranked->offer->gpu)
        && !(g_strcmp0 (ranked->offer->instance, plan->cloud.instance) == 0
             && g_strcmp0 (ranked->offer->region, plan->cloud.region) == 0))
      add_sizes (ranks, plan, catalogue, ranked->offer);
  tl_parallel_for (ranks->len, 0, evaluate, &(Ranking){ plan, catalogue, cancellable, ranks },
                   cancellable);
  for (guint i = ranks->len; i-- > 0;)
    if (g_array_index (ranks, TlRankedOffer, i).standing != TL_STANDING_RANKED)
      g_array_remove_index (ranks, i);
  g_array_sort (ranks, compare_finishes);
  TL_FOR_EACH (TlRankedOffer, ranked, ranks)
    {
      ranked->is_efficient = ranked->total < least;
      least = fmin (least, ranked->total);
    }
  return ranks;
}

TlPlan *
tl_ranked_offer_make_plan (const TlRankedOffer *ranked, const TlPlan *plan,
                           const TlCatalogue *catalogue)
{
  g_autoptr (TlPlan) variant = tl_plan_copy (plan);

  if (ranked->offer != NULL
      && !tl_plan_move_to_offer (variant, catalogue, ranked->offer, TL_FIRST_CLOUD, NULL))
    return NULL;
  tl_plan_scale_clusters (variant, ranked->scale);
  return tl_plan_check (variant, NULL) ? g_steal_pointer (&variant) : NULL;
}

bool
tl_offer_matches (const TlOffer *offer, const char *provider, const char *region)
{
  return (provider == NULL || g_ascii_strcasecmp (offer->provider, provider) == 0)
         && (region == NULL
             || (offer->region != NULL
                 && g_ascii_strncasecmp (offer->region, region, strlen (region)) == 0));
}

char *
tl_describe_left_out (const guint *counts)
{
  const guint unpriced = counts[TL_STANDING_NO_PRICE], unfit = counts[TL_STANDING_DOES_NOT_FIT];
  g_autoptr (TlScratch) parts = tl_scratch_new ();

  if (unpriced > 0)
    tl_keep (parts, g_strdup_printf (ngettext ("%u offer lacks a price that the strategy needs.",
                                               "%u offers lack a price that the strategy needs.",
                                               unpriced),
                                     unpriced));
  if (unfit > 0)
    tl_keep (parts, g_strdup_printf (ngettext ("%u offer may have too little memory.",
                                               "%u offers may have too little memory.", unfit),
                                     unfit));
  return tl_scratch_join (parts, " ");
}

char *
tl_ranked_offer_describe_finish (const TlRankedOffer *ranked, const TlPlan *plan)
{
  if (!(ranked->elapsed_hours > 0))
    return g_strdup ("");

  g_autofree char *date =
      tl_date_format (tl_date_ending_at (plan->start, ranked->elapsed_hours), TL_DATE_SHORT);

  return g_strdup_printf (!ranked->on_time          ? _ ("%s, late")
                          : ranked->beyond_evidence ? _ ("%s, if you can get it")
                                                    : "%s",
                          date);
}
