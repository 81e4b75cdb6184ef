/* SkyPilot's vms.csv, priced by the instance, and tables of quotes, priced by the GPU. */
#include <glib/gstdio.h>

#include "catalogue/tl-personal.h"
#include "import/tl-gpu-names.h"
#include "import/tl-reader.h"

#define LONGEST_NAME 80
#define MOST_GPUS_PER_NODE 1024

/* The prices are in the order of TlPriceKind. */
enum
{
  ON_DEMAND,
  SPOT,
  BLOCK,
  RESERVED_1Y,
  RESERVED_3Y,
  GPU,
  COUNT,
  INSTANCE,
  REGION,
  PROVIDER,
  DETAILS,
  DATE,
  CURRENCY
};

typedef struct
{
  bool is_skypilot, has_bare_gpus, has_dear_spot, has_zones;
  TlDate file_date;
  const char *provider;
  GHashTable *offers; /* by identity */
  GHashTable *hosts;  /* "instance\nregion" to its prices, for instances with no GPU listed */
} State;

/* clang-format off */
static const struct { const char *words, *name; } providers[] = {
  { "aws", "AWS" }, { "azure", "Azure" }, { "gcp google", "GCP" }, { "lambda", "Lambda" }, { "nebius", "Nebius" },
  { "oci", "OCI" }, { "vast", "Vast" }, { "runpod", "RunPod" }, { "paperspace", "Paperspace" },
  { "do digitalocean", "DigitalOcean" }, { "verda", "Verda" },
};

/* The machines that Google attaches these GPUs to. */
static const struct { const char *gpu, *family; } google_hosts[] = {
  { "A100", "a2-highgpu" }, { "A100-80GB", "a2-ultragpu" }, { "H100", "a3-highgpu" }, { "H100-MEGA", "a3-megagpu" },
  { "H200", "a3-ultragpu" }, { "B200", "a4-highgpu" },
};
/* clang-format on */

static const char *
guess_provider (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL),
                  *above = g_path_get_dirname (absolute);
  g_autofree char *file = g_path_get_basename (absolute), *folder = g_path_get_basename (above);

  for (int outer = 0; outer < 2; outer++)
    for (guint i = 0; i < G_N_ELEMENTS (providers); i++)
      if (tl_text_has_word (outer ? folder : file, providers[i].words))
        return providers[i].name;
  return NULL;
}

static void
begin_quotes (TlReading *reading)
{
  State *state = reading->state;
  GStatBuf file;

  state->file_date =
      g_stat (reading->path, &file) == 0
          ? CLAMP (tl_date_at (tl_date_new (1970, 1, 1), (double)file.st_mtime / 3600),
                   tl_date_new (2000, 1, 1), tl_date_today ())
          : tl_date_today ();
  state->provider = reading->options->provider != NULL ? reading->options->provider
                                                       : guess_provider (reading->path);
  state->offers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  state->hosts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static void
begin_skypilot (TlReading *reading)
{
  begin_quotes (reading);
  ((State *)reading->state)->is_skypilot = true;
}

static double *
get_price (TlOffer *offer, TlPriceKind kind)
{
  double *const prices[] = { &offer->on_demand, &offer->spot, &offer->block, &offer->reserved_1y,
                             &offer->reserved_3y };

  return prices[kind];
}

/* Blank and zero are no price. */
static bool
read_prices (TlReading *reading, const TlRow *row, double *prices)
{
  TlCurrencyCode currency = { "" };

  tl_currency_find (tl_rows_get_heading (reading->rows, ON_DEMAND), &currency);
  for (TlPriceKind kind = 0; kind < TL_N_PRICE_KINDS; kind++)
    {
      const char *cell = row->cells[kind];
      const bool is_blank = cell[0] == '\0' || g_str_equal (cell, "-") || g_str_equal (cell, "–")
                            || g_ascii_strcasecmp (cell, "n/a") == 0;
      const double price = is_blank ? 0 : tl_cell_read_number (cell, &reading->habits, &currency);

      if (price != 0 && !(price >= 1e-5 && price <= 1e6))
        {
          tl_reading_fault (reading, row->line,
                            _ ("A price is not understood. Write it as 3.50, or leave it blank."));
          return false;
        }
      prices[kind] = price > 0 ? price : NAN;
    }
  tl_currency_find (row->cells[CURRENCY], &currency);
  return tl_reading_take_currency (reading, row, currency);
}

/* Vast gives the memory of all the GPUs where the others give that of one. */
static double
read_memory_gb (const TlRow *row, double count)
{
  const char *total = strstr (row->cells[DETAILS], "TotalGpuMemoryInMiB");

  return total != NULL
             ? g_ascii_strtod (total + strcspn (total, G_CSET_DIGITS), NULL) / 1024 / count
             : NAN;
}

static char *
name_instance (State *state, const TlRow *row, double count)
{
  if (row->cells[INSTANCE][0] != '\0')
    return tl_text_shorten (row->cells[INSTANCE], LONGEST_NAME);
  for (guint i = 0; state->is_skypilot && i < G_N_ELEMENTS (google_hosts); i++)
    if (g_ascii_strcasecmp (row->cells[GPU], google_hosts[i].gpu) == 0)
      return g_strdup_printf ("%s-%.0fg", count == 16 ? "a2-megagpu" : google_hosts[i].family,
                              count);
  return g_strdup_printf ("%.0f × %s", count, row->cells[GPU]);
}

/* Takes @offer. Of the zones of one region, the cheapest prices stay. */
static void
add_offer (TlReading *reading, TlOffer *offer)
{
  State *state = reading->state;
  char *identity = tl_offer_get_identity (offer);
  TlOffer *same = g_hash_table_lookup (state->offers, identity);

  reading->import->rows++;
  g_hash_table_insert (state->offers, identity, same != NULL ? same : offer);
  if (same == NULL)
    {
      g_ptr_array_add (reading->import->offers, offer);
      return;
    }
  for (TlPriceKind kind = 0; kind < TL_N_PRICE_KINDS; kind++)
    *get_price (same, kind) = fmin (*get_price (same, kind), *get_price (offer, kind));
  state->has_zones = true;
  tl_record_free (offer);
}

static void
take_offer (TlReading *reading, const TlRow *row, const TlAccelerator *accelerator, double count,
            const double *prices)
{
  State *state = reading->state;
  const bool is_bare = state->is_skypilot && row->cells[INSTANCE][0] == '\0';
  const TlDate date = row->cells[DATE][0] != '\0'
                          ? tl_cell_read_date (row->cells[DATE], &reading->habits, NULL)
                      : reading->options->dated != TL_NO_DATE ? reading->options->dated
                                                              : state->file_date;

  if (date == TL_NO_DATE)
    {
      tl_reading_fault (reading, row->line,
                        _ ("The date is missing or not understood. Write it as 2027-03-14."));
      return;
    }

  TlOffer *offer = tl_record_new (&tl_offer_schema);

  offer->provider = tl_text_shorten (row->cells[PROVIDER][0] != '\0' ? row->cells[PROVIDER]
                                     : state->provider != NULL       ? state->provider
                                     : is_bare                       ? "GCP"
                                                                     : _ ("Imported"),
                                     LONGEST_NAME);
  offer->region =
      row->cells[REGION][0] != '\0'
          ? tl_text_shorten (row->cells[REGION] + strspn (row->cells[REGION], ", "), LONGEST_NAME)
          : NULL;
  offer->instance = name_instance (state, row, count);
  offer->gpu = g_strdup (accelerator->gpu.id);
  offer->gpus_per_node = (int)count;
  offer->source = g_strdup_printf (state->is_skypilot ? _ ("the SkyPilot catalogue file %s")
                                                      : _ ("own quotes in %s"),
                                   reading->import->name);
  offer->as_of = tl_date_format (date, TL_DATE_ISO);
  offer->unverified = is_bare;
  state->has_bare_gpus |= is_bare;
  state->has_dear_spot |= prices[SPOT] > prices[ON_DEMAND];
  for (TlPriceKind kind = 0; kind < TL_N_PRICE_KINDS; kind++)
    {
      const char *heading = tl_rows_get_heading (reading->rows, kind);

      *get_price (offer, kind) = prices[kind]
                                 * (state->is_skypilot
                                            || (heading != NULL
                                                && (strcasestr (heading, "node") != NULL
                                                    || strcasestr (heading, "instance") != NULL))
                                        ? 1
                                        : count);
    }
  add_offer (reading, offer);
}

static void
take_gpu (TlReading *reading, const TlRow *row, const double *prices)
{
  const bool has_counts = ((State *)reading->state)->is_skypilot || row->cells[COUNT][0] != '\0';
  double count = has_counts ? tl_cell_read_number (row->cells[COUNT], &reading->habits, NULL) : 8,
         least = NAN;
  const TlAccelerator *accelerator =
      tl_accelerator_named (reading->catalogue, row->cells[GPU], row->cells[INSTANCE],
                            read_memory_gb (row, count), &count);
  g_autofree char *name = tl_text_shorten (row->cells[GPU], LONGEST_NAME / 2),
                  *unknown = g_strdup_printf (
                      _ ("“%s” is not in the catalogue. Add it as an accelerator first."), name);

  for (TlPriceKind kind = 0; kind < TL_N_PRICE_KINDS; kind++)
    least = fmin (least, prices[kind]);
  if (accelerator == NULL)
    tl_reading_skip (reading, row->line, unknown);
  else if (!(count > 0 && count <= MOST_GPUS_PER_NODE))
    tl_reading_fault (reading, row->line,
                      _ ("The number of GPUs is missing or not understood. Write 1 to 1,024."));
  else if (count != floor (count))
    tl_reading_skip (reading, row->line, _ ("Part of a GPU"));
  else if (isnan (least))
    tl_reading_skip (reading, row->line, _ ("No price"));
  else if (reading->import->offers->len == TL_MAX_OFFERS)
    tl_reading_fault (reading, row->line,
                      _ ("Past the limit of 20,000 offers. Keep the regions that you use."));
  else
    take_offer (reading, row, accelerator, count, prices);
}

static void
take (TlReading *reading, const TlRow *row)
{
  State *state = reading->state;
  double prices[TL_N_PRICE_KINDS];

  if (row->filled == 1 || row->says_total)
    tl_reading_skip (reading, row->line, _ ("A title or a note"));
  else if (row->overflows && !state->is_skypilot) /* Azure's last column holds commas. */
    tl_reading_fault (reading, row->line,
                      _ ("The row has more cells than headings. Put quotation marks around a cell "
                         "that holds the separator."));
  else if (!read_prices (reading, row, prices))
    return;
  else if (row->cells[GPU][0] != '\0')
    take_gpu (reading, row, prices);
  else
    {
      tl_reading_skip (reading, row->line, _ ("No GPU"));
      if (row->cells[INSTANCE][0] == 'a' && g_hash_table_size (state->hosts) < TL_MAX_OFFERS)
        g_hash_table_insert (state->hosts,
                             g_strconcat (row->cells[INSTANCE], "\n", row->cells[REGION], NULL),
                             g_memdup2 (prices, sizeof prices));
    }
}

static void
add_host (const State *state, TlOffer *offer)
{
  g_autofree char *key = g_strconcat (offer->instance, "\n", offer->region, NULL);
  const double *host = g_hash_table_lookup (state->hosts, key);

  offer->note = g_strdup (host != NULL ? _ ("The GPUs and their host, added up.")
                                       : _ ("The GPUs alone, without a host."));
  if (host == NULL)
    return;
  offer->on_demand += host[ON_DEMAND];
  offer->spot += host[SPOT];
}

static void
note_replacements (TlReading *reading)
{
  const GPtrArray *offers = reading->catalogue->offers;
  guint count = 0;

  for (guint i = tl_catalogue_get_builtin ()->offers->len; i < offers->len; i++)
    {
      g_autofree char *identity = tl_offer_get_identity (offers->pdata[i]);

      count += g_hash_table_contains (((State *)reading->state)->offers, identity);
    }
  if (count > 0)
    tl_import_add_note (reading->import, _ ("Offers in your catalogue that these replace: %u."),
                        count);
}

static void
end (TlReading *reading)
{
  State *state = reading->state;
  TlImport *import = reading->import;

  for (guint i = 0; i < import->offers->len; i++)
    if (((const TlOffer *)import->offers->pdata[i])->unverified)
      add_host (state, import->offers->pdata[i]);
  note_replacements (reading);
  if (!state->is_skypilot)
    tl_import_add_note (import, _ ("Prices are for one GPU-hour unless their heading names a node "
                                   "or an instance. A node has 8 GPUs unless the file says."));
  if (state->has_bare_gpus)
    tl_import_add_note (
        import,
        _ ("Google lists GPUs and hosts apart. They are added up where both are there, and even "
           "that can be half the list price, so these offers are marked as unverified."));
  if (state->has_zones)
    tl_import_add_note (
        import,
        _ ("Where an instance has several rows in one region, the lowest prices are kept."));
  if (state->has_dear_spot)
    tl_import_add_note (import,
                        _ ("Some spot prices are above on demand. They are kept as listed."));
  g_hash_table_unref (state->offers);
  g_hash_table_unref (state->hosts);
}

/* clang-format off */
const TlTableFormat tl_skypilot_format = {
  TL_IMPORT_PRICES,
  {
    [ON_DEMAND] = { "price", true }, [SPOT] = { "spotprice" }, [BLOCK] = { "blockprice" },
    [RESERVED_1Y] = { "reserved1y" }, [RESERVED_3Y] = { "reserved3y" },
    [GPU] = { "acceleratorname", true }, [COUNT] = { "acceleratorcount", true }, [INSTANCE] = { "instancetype", true },
    [REGION] = { "region" }, [PROVIDER] = { "cloud provider" }, [DETAILS] = { "gpuinfo" },
  },
  sizeof (State), begin_skypilot, take, end,
};

#define PRICED(stem) stem " " stem "price " stem "pergpuhour " stem "pernodehour " stem "perinstancehour"

const TlTableFormat tl_quotes_format = {
  TL_IMPORT_PRICES,
  {
    [ON_DEMAND] = { PRICED ("ondemand") " " PRICED ("price") " priceperhour pricepergpu pricepernode rate preis", true },
    [SPOT] = { PRICED ("spot") }, [BLOCK] = { PRICED ("block") },
    [RESERVED_1Y] = { PRICED ("reserved1y") " reserved1year 1year" }, [RESERVED_3Y] = { PRICED ("reserved3y") " reserved3years 3years" },
    [GPU] = { "gpu gputype gpumodel accelerator", true }, [COUNT] = { "gpuspernode gpus gpucount count" },
    [INSTANCE] = { "instance instancetype name" }, [REGION] = { "region location" },
    [PROVIDER] = { "provider vendor supplier cloud anbieter" }, [DETAILS] = { "gpuinfo" },
    [DATE] = { "date asof quoted datum" }, [CURRENCY] = { "currency whrung" },
  },
  sizeof (State), begin_quotes, take, end,
};
/* clang-format on */
