#include "plan/tl-catalogue.h"

#include "base/tl-statistics.h"
#include "plan/tl-record-json.h"

#define PRICE(Type, member) TL_REAL (Type, member), .presence = TL_OPTIONAL, .min = 1e-6, .max = 1e9

/* clang-format off */
static const TlField accelerator_fields[] = {
  { TL_RECORD (TlAccelerator, gpu, tl_gpu_schema) },
  { TL_WHOLE (TlAccelerator, gpus_per_node), .presence = TL_OPTIONAL, .min = 1, .max = 1024 },
  { TL_TEXT (TlAccelerator, release_date) },
  { PRICE (TlAccelerator, purchase_usd) },
  { PRICE (TlAccelerator, server_usd) },
  { TL_TEXT (TlAccelerator, price_source) },
  { TL_TEXT (TlAccelerator, price_as_of) },
  { 0 },
};
static const TlSchema accelerator_schema = { .size = sizeof (TlAccelerator), .fields = accelerator_fields };

static const TlField offer_fields[] = {
  { TL_TEXT (TlOffer, provider) },
  { TL_TEXT (TlOffer, region) },
  { TL_TEXT (TlOffer, instance) },
  { TL_TEXT (TlOffer, gpu) },
  { TL_WHOLE (TlOffer, gpus_per_node), .fallback = 1, .min = 1, .max = 1024 },
  { PRICE (TlOffer, on_demand) },
  { PRICE (TlOffer, spot) },
  { PRICE (TlOffer, block) },
  { PRICE (TlOffer, reserved_1y) },
  { PRICE (TlOffer, reserved_3y) },
  { TL_REAL (TlOffer, reserved_upfront_share), .max = 1 },
  { TL_TEXT (TlOffer, source) },
  { TL_TEXT (TlOffer, as_of) },
  { TL_TEXT (TlOffer, spot_source) },
  { TL_TEXT (TlOffer, spot_as_of) },
  { TL_TEXT (TlOffer, block_source) },
  { TL_TEXT (TlOffer, block_as_of) },
  { TL_TEXT (TlOffer, note) },
  { TL_FLAG (TlOffer, unverified) },
  { 0 },
};
static const TlSchema offer_schema = { .size = sizeof (TlOffer), .fields = offer_fields };

static const TlField catalogue_fields[] = {
  { TL_TEXT (TlCatalogue, about) },
  { TL_LIST (TlCatalogue, accelerators, accelerator_schema) },
  { TL_LIST (TlCatalogue, offers, offer_schema) },
  { 0 },
};
static const TlSchema catalogue_schema = { .size = sizeof (TlCatalogue), .fields = catalogue_fields };
/* clang-format on */

const TlCatalogue *
tl_catalogue_get (void)
{
  static void *catalogue;

  return tl_builtin_record (&catalogue, &catalogue_schema, "catalogue.json");
}

const TlAccelerator *
tl_catalogue_find_accelerator (const TlCatalogue *catalogue, const char *id, GError **error)
{
  for (guint i = 0; i < catalogue->accelerators->len; i++)
    {
      const TlAccelerator *accelerator = catalogue->accelerators->pdata[i];

      if (g_ascii_strcasecmp (accelerator->gpu.id, id) == 0)
        return accelerator;
    }

  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < catalogue->accelerators->len; i++)
    g_string_append_printf (ids, "%s%s", i > 0 ? ", " : "",
                            ((const TlAccelerator *)catalogue->accelerators->pdata[i])->gpu.id);
  tl_fail (error, TL_ERROR_INVALID,
           _ ("“%s” is not in the catalogue. Give an object of its figures, or one of: %s."), id,
           ids->str);
  return NULL;
}

double
tl_offer_get_price (const TlOffer *offer, TlPriceKind kind)
{
  const double prices[] = { offer->on_demand, offer->spot, offer->block, offer->reserved_1y,
                            offer->reserved_3y };

  return prices[kind] / offer->gpus_per_node;
}

double
tl_catalogue_get_typical_ratio (const TlCatalogue *catalogue, TlPriceKind kind, guint *n_offers)
{
  g_autoptr (GArray) ratios = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < catalogue->offers->len; i++)
    {
      const TlOffer *offer = catalogue->offers->pdata[i];
      const double ratio =
          tl_offer_get_price (offer, kind) / tl_offer_get_price (offer, TL_PRICE_ON_DEMAND);

      if (!isnan (ratio))
        g_array_append_val (ratios, ratio);
    }
  *n_offers = ratios->len;
  g_array_sort (ratios, tl_compare_doubles);
  return tl_quantile ((const double *)ratios->data, ratios->len, 0.5);
}

char *
tl_offer_describe (const TlOffer *offer)
{
  return g_strconcat (offer->provider, " ", offer->instance, offer->region != NULL ? ", " : NULL,
                      offer->region, NULL);
}

const char *
tl_offer_get_gpu_name (const TlOffer *offer)
{
  const TlAccelerator *accelerator =
      tl_catalogue_find_accelerator (tl_catalogue_get (), offer->gpu, NULL);

  return accelerator != NULL ? accelerator->gpu.name : offer->gpu;
}
