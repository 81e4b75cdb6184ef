/* A trace of how many spot instances could be had at each tick. */
#include "import/tl-reader.h"

#define FEWEST_LIVES 2
#define FEW_LIVES 20

typedef struct
{
  double count, sum, squares;
} Stretches;

static JsonNode *
find (JsonNode *object, const char *key)
{
  JsonObjectIter members;
  const char *name;
  JsonNode *value;

  if (object == NULL || !JSON_NODE_HOLDS_OBJECT (object))
    return NULL;
  json_object_iter_init (&members, json_node_get_object (object));
  while (json_object_iter_next (&members, &name, &value))
    if (g_ascii_strcasecmp (name, key) == 0)
      return value;
  return NULL;
}

bool
tl_is_spot_trace (JsonNode *root)
{
  return find (root, "data") != NULL && JSON_NODE_HOLDS_ARRAY (find (root, "data"));
}

bool
tl_spot_trace_read (JsonNode *root, TlImport *import, GError **error)
{
  JsonArray *ticks = json_node_get_array (find (root, "data"));
  const double tick_hours =
      tl_or (tl_json_read_number (find (find (root, "metadata"), "gap_seconds")),
             tl_json_read_number (find (root, "gap_seconds")))
      / 3600;
  Stretches stretches[2] = { 0 }; /* without an instance, and with one */
  guint since = 0;
  bool was_up = false;

  if (!(tick_hours > 0 && tick_hours <= TL_HOURS_PER_DAY))
    return tl_fail (error, TL_ERROR_INVALID,
                    _ ("metadata.gap_seconds: Give the seconds between ticks, up to a day’s."));
  for (guint i = 0; i < json_array_get_length (ticks); i++)
    {
      const double available = tl_json_read_number (json_array_get_element (ticks, i)),
                   hours = (i - since) * tick_hours;

      if (!(available >= 0))
        return tl_fail (error, TL_ERROR_INVALID,
                        _ ("data.%u: Give the number of instances available, 0 or more."), i);
      if ((available >= 1) == was_up)
        continue;
      /* The window cuts the first stretch, and the last is never closed. */
      if (since > 0)
        stretches[was_up] = (Stretches){ stretches[was_up].count + 1, stretches[was_up].sum + hours,
                                         stretches[was_up].squares + hours * hours };
      since = i;
      was_up = !was_up;
    }

  const Stretches *waits = &stretches[0], *lives = &stretches[1];

  if (lives->count < FEWEST_LIVES)
    return tl_fail (
        error, TL_ERROR_INVALID,
        _ ("data: The trace holds fewer than two whole lives of an instance. Use a longer one."));

  const double life = lives->sum / lives->count, wait = waits->sum / waits->count;

  import->kind = TL_IMPORT_TRACE;
  import->rows = json_array_get_length (ticks);
  import->market =
      (TlMarket){ .mean_life_hours = life,
                  .life_cv = sqrt (fmax (lives->squares / lives->count - life * life, 0)) / life,
                  .wait_for_one_hours = wait,
                  .wait_for_several_hours = wait,
                  .correlation = NAN,
                  .source = g_strdup_printf (_ ("%.0f lives in the trace %s"), lives->count,
                                             import->name) };
  tl_import_add_note (import, _ ("A life is a stretch with at least one instance to be had. The "
                                 "first and last stretch are left out, as the trace cuts them."));
  if (lives->count < FEW_LIVES)
    tl_import_add_note (import, _ ("It holds only %.0f lives, so these figures are rough."),
                        lives->count);
  return true;
}
