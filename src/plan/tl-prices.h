/* Carries prices from the catalogue into a plan, each with its source. */
#pragma once

#include "catalogue/tl-catalogue.h"
#include "plan/tl-plan.h"

/* Replaces the cloud's hardware and prices. What the offer lacks is left empty. */
bool tl_prices_take_offer (TlPlan *plan, const TlCatalogue *catalogue, const TlOffer *offer,
                           GError **error);

/* Adds the offer as the last of the further clouds, under a name of its own. */
bool tl_plan_add_offer (TlPlan *plan, const TlCatalogue *catalogue, const TlOffer *offer,
                        GError **error);

/* Whether it has enough nodes for every run that may be rented, and a fabric if one spans nodes. */
bool tl_offer_can_hold (const TlOffer *offer, const TlPlan *plan);

/* A price that is empty can be borrowed: a cloud price from another one by the catalogue's median
 * discount, marked as an assumption; a node's price from the catalogue's figure for its GPU. */
bool tl_prices_can_borrow (const TlPlan *plan, const TlCatalogue *catalogue, const char *key);
void tl_prices_borrow (TlPlan *plan, const TlCatalogue *catalogue, const char *key);

/* Keeps prices honest after the hardware they were for has changed. */
void tl_prices_follow_edit (TlPlan *plan, const TlCatalogue *catalogue, const TlPlan *before,
                            bool on_screen);

/* As in "AWS p5.48xlarge, us-east-1", or NULL for a quote with no provider. */
char *tl_prices_describe_offer (const TlPlan *plan);

/* Takes newer prices for the plan's own instance and region from the catalogue. A price that the
 * user typed stays. It fails, saying why, if there are none. */
bool tl_prices_update (TlPlan *plan, const TlCatalogue *catalogue, GError **error);
