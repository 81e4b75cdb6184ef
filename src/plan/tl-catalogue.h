/* Accelerators and cloud offers, each with its source and date. Money is in US dollars. */
#pragma once

#include "plan/tl-gpu.h"

#define TL_CATALOGUE_CURRENCY "USD"

typedef struct
{
  TlRecord record;
  TlGpu gpu;
  int gpus_per_node; /* 0 if not known */
  char *release_date;
  double purchase_usd; /* one chip */
  double server_usd;   /* a server with eight */
  char *price_source, *price_as_of;
} TlAccelerator;

typedef enum
{
  TL_PRICE_ON_DEMAND,
  TL_PRICE_SPOT,
  TL_PRICE_BLOCK,
  TL_PRICE_RESERVED_1Y,
  TL_PRICE_RESERVED_3Y
} TlPriceKind;
#define TL_N_PRICE_KINDS (TL_PRICE_RESERVED_3Y + 1)

/* Prices are for one instance-hour, as providers list them. */
typedef struct
{
  TlRecord record;
  char *provider, *region, *instance, *gpu;
  int gpus_per_node;
  double on_demand, spot, block, reserved_1y, reserved_3y;
  double reserved_upfront_share;
  char *source, *as_of;
  char *spot_source, *spot_as_of; /* where they differ from the rest */
  char *block_source, *block_as_of;
  char *note;
  bool unverified;
} TlOffer;

typedef struct
{
  TlRecord record;
  char *about;
  GPtrArray *accelerators, *offers;
} TlCatalogue;

/* The built-in catalogue, read on first use. */
const TlCatalogue *tl_catalogue_get (void);

const TlAccelerator *tl_catalogue_find_accelerator (const TlCatalogue *catalogue, const char *id,
                                                    GError **error);

/* For one GPU-hour, or NAN. */
double tl_offer_get_price (const TlOffer *offer, TlPriceKind kind);

/* The median of @kind's price over the on-demand price, among the @n_offers that list both. */
double tl_catalogue_get_typical_ratio (const TlCatalogue *catalogue, TlPriceKind kind,
                                       guint *n_offers);

/* "AWS p5.48xlarge, us-east-1" */
char *tl_offer_describe (const TlOffer *offer);
const char *tl_offer_get_gpu_name (const TlOffer *offer);
