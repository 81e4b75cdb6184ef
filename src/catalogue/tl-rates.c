#include "catalogue/tl-rates.h"

#include "schema/tl-record-json.h"

typedef struct
{
  TlRecord record;
  char *about;
  GPtrArray *rates;
} List;
/* clang-format off */
static const TlField rate_fields[] = {
  { TL_TEXT (TlRate, group) }, { TL_TEXT (TlRate, provider) }, { TL_TEXT (TlRate, label) }, { TL_REAL (TlRate, value), .max = 1e6 },
  { TL_TEXT (TlRate, source) }, { TL_TEXT (TlRate, as_of) }, { TL_FLAG (TlRate, unverified) }, { 0 },
};
static const TlSchema rate_schema = { .size = sizeof (TlRate), .fields = rate_fields };
/* clang-format on */

const GPtrArray *
tl_rates_get (void)
{
  static void *list;

  return tl_builtin_list (&list, &rate_schema, "rates.json", "rates");
}

static const char *
get_usual_name (const char *provider)
{
  static const char *const names[][2] = { { "Amazon", "AWS" },
                                          { "Amazon Web Services", "AWS" },
                                          { "Google", "GCP" },
                                          { "Google Cloud", "GCP" },
                                          { "Microsoft Azure", "Azure" } };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_ascii_strcasecmp (provider, names[i][0]) == 0)
      return names[i][1];
  return provider;
}

bool
tl_providers_are_same (const char *a, const char *b)
{
  return a != NULL && b != NULL && g_ascii_strcasecmp (get_usual_name (a), get_usual_name (b)) == 0;
}

const TlRate *
tl_rates_find (const char *group, const char *provider)
{
  const GPtrArray *rates = tl_rates_get ();

  TL_FOR_EACH_ITEM (const TlRate, rate, rates)
    if (rate->provider != NULL && g_str_equal (rate->group, group)
        && tl_providers_are_same (rate->provider, provider))
      return rate;
  return NULL;
}
