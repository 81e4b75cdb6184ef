/* Where to run: the plan's chosen strategy on each offer of the catalogue, and at other sizes. */
#pragma once

#include "analysis/tl-estimate.h"
#include "catalogue/tl-catalogue.h"

typedef enum
{
  TL_STANDING_RANKED,
  TL_STANDING_NO_PRICE,
  TL_STANDING_DOES_NOT_FIT
} TlStanding;

typedef struct
{
  const TlOffer *offer; /* NULL for the plan's own prices */
  double scale;         /* of every cluster */
  TlStanding standing;
  double total, elapsed_hours;
  bool on_time, beyond_evidence;
  bool is_efficient; /* no other choice is as cheap and as early; only tl_ranking_of_trade_offs()
                        says */
} TlRankedOffer;

/* TlRankedOffer for every offer: the ranked ones first, by total. */
GArray *tl_ranking_of_offers (const TlPlan *plan, const TlCatalogue *catalogue,
                              GCancellable *cancellable);

/* TlRankedOffer, each ranked, by finish: the plan's own prices and each GPU's cheapest offer, from
 * an eighth to eight times the plan's clusters. */
GArray *tl_ranking_of_trade_offs (const TlPlan *plan, const TlCatalogue *catalogue,
                                  GCancellable *cancellable);

/* NULL if that makes no valid plan. */
TlPlan *tl_ranked_offer_make_plan (const TlRankedOffer *ranked, const TlPlan *plan,
                                   const TlCatalogue *catalogue);

/* Either filter may be NULL. A region matches by its beginning, so "eu" takes "eu-north-1". */
bool tl_offer_matches (const TlOffer *offer, const char *provider, const char *region);

/* Why offers are left out, from the @counts of each standing; empty if none is. */
char *tl_describe_left_out (const guint *counts);

/* "14 Mar 2027, late", or empty for steady use alone. */
char *tl_ranked_offer_describe_finish (const TlRankedOffer *ranked, const TlPlan *plan);
