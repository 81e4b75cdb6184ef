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
  { TL_TEXT (TlRate, group) }, { TL_TEXT (TlRate, label) }, { TL_REAL (TlRate, value), .max = 1e6 },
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
