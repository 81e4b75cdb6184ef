#include "plan/tl-plan-edit.h"

#include "base/tl-statistics.h"
#include "plan/tl-plan-follow.h"
#include "plan/tl-range.h"
#include "schema/tl-field-text.h"
#include "schema/tl-record-json.h"

typedef struct
{
  TlPlan *plan;
  const TlPlan *before;
} Change;
typedef struct
{
  const char *list, *from, *to;
} Renaming;

static bool
rename_references (void *record, const char *path, void *data)
{
  const Renaming *renaming = data;

  TL_FOR_EACH_FIELD (field, tl_record_get_schema (record))
    if (g_strcmp0 (field->names_from, renaming->list) == 0
        && g_strcmp0 (TL_SLOT (char *, field, record), renaming->from) == 0)
      tl_field_put_text (&TL_SLOT (char *, field, record), renaming->to);
  return true;
}

/* The list whose item's name @key is, as "runs" for "runs.2.name"; else NULL. */
static const TlField *
list_named_by (const char *key)
{
  g_auto (GStrv) steps = g_strsplit (key, ".", -1);
  const TlField *list = g_strv_length (steps) == 3 && g_str_equal (steps[2], "name")
                            ? tl_schema_find (&tl_plan_schema, steps[0])
                            : NULL;

  return list != NULL && list->kind == TL_FIELD_LIST ? list : NULL;
}

static bool
set_name (TlPlan *plan, const TlField *list, TlPlace place, const char *text, GError **error)
{
  const GPtrArray *items = TL_SLOT (GPtrArray *, list, plan);
  g_autofree char *old = g_strdup (tl_item_get_name (place.record));
  g_autofree char *name = g_strstrip (g_strdup (text));

  if (name[0] == '\0')
    return tl_fail (error, TL_ERROR_INVALID, _ ("A name is needed."));
  if (g_strcmp0 (old, name) != 0 && tl_list_find_name (items, name) >= 0)
    return tl_fail (error, TL_ERROR_INVALID, _ ("“%s” is taken. Choose another name."), name);
  if (!tl_field_set_text (place.field, place.record, name, (TlNotation){ 0 }, error))
    return false;
  if (old != NULL && tl_list_find_name (items, old) < 0)
    tl_record_visit (plan, rename_references, &(Renaming){ list->key, old, name });
  return true;
}

/* "other" keeps the figures and makes them the user's to change. */
static bool
set_gpu (TlPlan *plan, const TlCatalogue *catalogue, TlPlace place, const char *text,
         GError **error)
{
  TlGpu *gpu = &TL_SLOT (TlGpu, place.field, place.record);

  if (g_str_equal (text, TL_OTHER_HARDWARE))
    {
      if (!tl_gpu_is_given (gpu) && gpu != &plan->cloud.gpu)
        tl_record_assign (gpu, &plan->cloud.gpu);
      g_clear_pointer (&gpu->id, g_free);
      g_clear_pointer (&gpu->vendor, g_free);
      g_clear_pointer (&gpu->generation, g_free);
      g_clear_pointer (&gpu->source, g_free);
      g_clear_pointer (&gpu->as_of, g_free);
      gpu->unverified = false;
      tl_field_put_text (&gpu->name, _ ("My hardware"));
      return true;
    }
  tl_field_reset (place.field, place.record);
  if (g_str_equal (text, TL_CPU_INSTANCE))
    {
      gpu->name = g_strdup (_ ("CPU instance"));
      *(gpu == &plan->cloud.gpu ? &plan->cloud.gpus_per_node : &plan->owned.gpus_per_node) = 1;
    }
  else if (text[0] != '\0')
    gpu->id = g_strdup (text);
  return tl_catalogue_complete_gpus (catalogue, gpu, error);
}

static bool
is_shown_per_node (const TlPlan *plan, const TlField *field)
{
  return field->unit == TL_UNIT_MONEY_PER_GPU_HOUR && plan->cloud.quote_per == TL_QUOTE_PER_NODE;
}

/* The input whose range @place is an end of. Its field is NULL if it is none. */
static TlPlace
get_ranged (const TlPlan *plan, TlPlace place)
{
  const bool is_end = place.field == tl_schema_find (&tl_range_schema, "low")
                      || place.field == tl_schema_find (&tl_range_schema, "high");

  return is_end && ((const TlRange *)place.record)->key != NULL
             ? tl_plan_find_ranged (plan, place.record)
             : (TlPlace){ 0 };
}

/* An end is typed, and checked, as the input itself is. */
static bool
set_range_end (TlPlace end, TlPlace input, const char *text, TlNotation notation, GError **error)
{
  g_return_val_if_fail (input.field != NULL, false);

  TlField like = *input.field;

  like.kind = TL_FIELD_REAL;
  like.offset = end.field->offset;
  like.presence = TL_REQUIRED;
  like.choices = NULL;
  if (notation.on_screen)
    tl_input_own_range (input);
  return tl_field_set_text (&like, end.record, text, notation, error);
}

/* The value of a text in a unit that takes the plan to convert, or NAN. */
static double
convert_related (const TlPlan *plan, const TlField *field, const char *text, TlNotation notation)
{
  double value;

  if (field->unit == TL_UNIT_NONE || tl_quantity_parse (text, field->unit, notation, &value, NULL))
    return NAN;
  if (field->unit == TL_UNIT_NODES
      && tl_quantity_parse (text, TL_UNIT_GPUS, notation, &value, NULL))
    return value
           / (strstr (field->key, "owned") != NULL ? tl_plan_get_owned_gpus_per_node (plan)
                                                   : plan->cloud.gpus_per_node);
  if ((field->unit == TL_UNIT_GPUS && strstr (field->key, "per_node") == NULL
       && tl_quantity_parse (text, TL_UNIT_NODES, notation, &value, NULL))
      || (field->unit == TL_UNIT_GPU_HOURS
          && tl_quantity_parse (text, TL_UNIT_NODE_HOURS, notation, &value, NULL)))
    return value * plan->cloud.gpus_per_node;
  return g_str_equal (field->key, "every_days")
             ? ceil (tl_quantity_parse_frequency (text, notation) / TL_HOURS_PER_DAY * 1000 - 1e-6)
                   / 1000
             : NAN;
}

static bool
set_value (TlPlan *plan, const TlCatalogue *catalogue, const char *key, TlPlace place,
           const char *text, bool on_screen, GError **error)
{
  const TlNotation notation = { plan->currency, on_screen };
  const TlField *list = list_named_by (key);
  double price;

  if (list != NULL)
    return set_name (plan, list, place, text, error);
  if (get_ranged (plan, place).field != NULL)
    return set_range_end (place, get_ranged (plan, place), text, notation, error);
  if (place.field->schema == &tl_gpu_schema)
    return set_gpu (plan, catalogue, place, text, error);
  if (on_screen && is_shown_per_node (plan, place.field) && text[strspn (text, " ")] != '\0')
    return tl_quantity_parse (text, TL_UNIT_MONEY_PER_NODE_HOUR, notation, &price, error)
           && tl_field_set_number (place.field, place.record, price / plan->cloud.gpus_per_node,
                                   plan->currency, error);

  const double related = convert_related (plan, place.field, text, notation);

  if (!isnan (related))
    return tl_field_set_number (place.field, place.record, related, plan->currency, error);
  return tl_field_set_text (place.field, place.record, text, notation, error);
}

static bool
looks_like_json (const TlField *field, const char *text)
{
  return g_str_equal (text, "null") || text[0] == '"'
         || (field->schema != NULL && (text[0] == '{' || text[0] == '['));
}

static bool
fill_starters (void *record, const char *path, void *data)
{
  const Change *change = data;

  TL_FOR_EACH_FIELD (field, tl_record_get_schema (record))
    if (field->starter != 0 && field->kind != TL_FIELD_EITHER && tl_field_is_default (field, record)
        && tl_field_is_needed (field, change->plan, record))
      {
        g_autofree char *key = tl_key_join (path, field->key);
        TlPlace old;

        if (!tl_plan_find (change->before, key, &old, NULL)
            || !tl_field_is_needed (field, change->before, old.record))
          tl_field_put_number (field, record, field->starter);
      }
  return true;
}

static const TlField *
find_list (const TlPlan *plan, const char *key, GPtrArray **items)
{
  TlPlace place;

  if (!tl_plan_find (plan, key, &place, NULL) || place.field->kind != TL_FIELD_LIST)
    g_error ("%s is not a list", key);
  *items = TL_SLOT (GPtrArray *, place.field, place.record);
  return place.field;
}

/* Makes a new item differ from the others in what identifies it. */
static void
set_apart (const TlSchema *schema, const GPtrArray *items, void *item, const char *name)
{
  const TlField *identity = schema->fields;

  if (identity->kind == TL_FIELD_TEXT)
    {
      char *unique = tl_list_make_name (items, name);

      g_free (TL_SLOT (char *, identity, item));
      TL_SLOT (char *, identity, item) = unique;
      return;
    }
  if (tl_schema_find (schema, "sources") != NULL)
    tl_field_reset (tl_schema_find (schema, "sources"), item); /* they were for another length */
  for (int step = 0; step < identity->max / identity->starter + identity->max; step++)
    {
      bool taken = false;

      /* Multiples of the usual length come first. */
      const double multiple = identity->starter * (step + 1);

      tl_field_put_number (identity, item,
                           multiple <= identity->max ? multiple : fmod (step, identity->max) + 1);
      for (guint i = 0; i < items->len; i++)
        taken |= tl_field_equal (identity, items->pdata[i], item);
      if (!taken)
        return;
    }
}

/* Before strategies move, so that "the first" goes on meaning the same one. */
static void
pin_chosen (TlPlan *plan, const GPtrArray *items)
{
  if (items == plan->strategies && plan->chosen == NULL)
    plan->chosen = g_strdup (tl_plan_strategy (plan, 0)->name);
  if (items == plan->strategies && plan->finance.baseline == NULL)
    plan->finance.baseline = g_strdup (tl_plan_strategy (plan, 0)->name);
}

bool
tl_plan_set (TlPlan *plan, const TlCatalogue *catalogue, const char *key, const char *text,
             bool on_screen, GError **error)
{
  g_autoptr (TlPlan) before = tl_plan_copy (plan);
  g_autoptr (JsonNode) json = NULL;
  TlPlace place;
  bool done = tl_plan_find_or_add (plan, key, &place, error);

  if (done && !on_screen && looks_like_json (place.field, text))
    done = (json = tl_json_parse (text, NULL, error)) != NULL;
  else if (done)
    done = set_value (plan, catalogue, key, place, text, on_screen, error);
  /* A name in quotes is a renaming like any other. */
  if (json != NULL && tl_json_is_string (json) && list_named_by (key) != NULL)
    {
      done = set_value (plan, catalogue, key, place, json_node_get_string (json), on_screen, error);
      g_clear_pointer (&json, json_node_unref);
    }
  if (!done)
    {
      if (!on_screen)
        g_prefix_error (error, "%s: ", key);
      return false;
    }
  if (json != NULL
      && !(tl_field_read (place.field, place.record, json, key, before->currency, error)
           && tl_catalogue_complete_gpus (catalogue, plan, error)))
    return false;
  return tl_plan_follow_edit (plan, catalogue, before, on_screen, error);
}

char *
tl_plan_get_text (const TlPlan *plan, TlPlace place)
{
  const bool per_node = is_shown_per_node (plan, place.field);
  const double number =
      tl_field_get_number (place.field, place.record) * (per_node ? plan->cloud.gpus_per_node : 1);

  const TlPlace ranged = get_ranged (plan, place);

  if (ranged.field != NULL)
    return tl_quantity_format (tl_round_to_figures (place.field->offset == offsetof (TlRange, low)
                                                        ? tl_input_get_bounds (ranged).x
                                                        : tl_input_get_bounds (ranged).y,
                                                    6),
                               ranged.field->unit, plan->currency);
  if (place.field->unit == TL_UNIT_LARGE && tl_field_get_source (place.field, place.record) != NULL)
    return tl_quantity_format (tl_round_to_figures (number, 4), TL_UNIT_LARGE, plan->currency);
  if (isnan (number) || place.field->unit != TL_UNIT_MONEY_PER_GPU_HOUR)
    return tl_field_get_text (place.field, place.record, plan->currency);

  /* Dividing a node's price by its GPUs leaves more figures than anyone wants to read. */
  return tl_quantity_format (
      tl_round_to_figures (number, tl_field_get_source (place.field, place.record) != NULL ? 4 : 6),
      per_node ? TL_UNIT_MONEY_PER_NODE_HOUR : TL_UNIT_MONEY_PER_GPU_HOUR, plan->currency);
}

void
tl_plan_fill_starters (TlPlan *plan, const TlPlan *before)
{
  tl_record_visit (plan, fill_starters, &(Change){ plan, before });
}

GPtrArray *
tl_plan_get_list (const TlPlan *plan, const char *key)
{
  GPtrArray *items;

  find_list (plan, key, &items);
  return items;
}

const TlSchema *
tl_plan_get_list_schema (const TlPlan *plan, const char *key)
{
  GPtrArray *items;

  return find_list (plan, key, &items)->schema;
}

bool
tl_plan_can_add_item (const TlPlan *plan, const char *key)
{
  GPtrArray *items;
  const TlField *list = find_list (plan, key, &items);

  return items->len < list->max;
}

bool
tl_plan_can_remove_item (const TlPlan *plan, const char *key)
{
  const GPtrArray *items = tl_plan_get_list (plan, key);

  return items->len > (items == plan->runs || items == plan->strategies ? 1 : 0);
}

guint
tl_plan_add_item (TlPlan *plan, const char *key)
{
  g_autoptr (TlPlan) before = tl_plan_copy (plan);
  GPtrArray *items;
  const TlField *list = find_list (plan, key, &items);
  void *item = tl_record_new (list->schema);

  if (items == plan->runs && isnan (tl_gpu_get_peak_tflops (&plan->cloud.gpu, TL_PRECISION_AUTO)))
    ((TlRun *)item)->sizing = TL_SIZING_HOURS;
  if (items == plan->tracking.charges)
    ((TlCharge *)item)->date = MAX (tl_date_today (), plan->start);
  set_apart (list->schema, items, item, list->empty_label != NULL ? _ (list->empty_label) : "");
  g_ptr_array_add (items, item);
  tl_plan_fill_starters (plan, before);
  return items->len - 1;
}

guint
tl_plan_duplicate_item (TlPlan *plan, const char *key, guint index)
{
  GPtrArray *items;
  const TlSchema *schema = find_list (plan, key, &items)->schema;
  void *item = tl_record_copy (items->pdata[index]);

  set_apart (schema, items, item,
             schema->fields->kind == TL_FIELD_TEXT ? tl_item_get_name (items->pdata[index]) : "");
  g_ptr_array_insert (items, (int)index + 1, item);
  return index + 1;
}

void
tl_plan_move_item (TlPlan *plan, const char *key, guint from, guint to)
{
  GPtrArray *items = tl_plan_get_list (plan, key);

  pin_chosen (plan, items);
  g_ptr_array_insert (items, (int)to, g_ptr_array_steal_index (items, from));
}

void
tl_plan_remove_item (TlPlan *plan, const char *key, guint index)
{
  GPtrArray *items;
  const TlField *list = find_list (plan, key, &items);
  void *item = g_ptr_array_steal_index (items, index);

  /* Whatever waited for a run now waits for what that run waited for. */
  if (list->schema->fields->kind == TL_FIELD_TEXT
      && tl_list_find_name (items, tl_item_get_name (item)) < 0)
    tl_record_visit (plan, rename_references,
                     &(Renaming){ list->key, tl_item_get_name (item),
                                  items == plan->runs ? ((TlRun *)item)->after : NULL });
  tl_record_free (item);
}

char *
tl_list_make_name (const GPtrArray *list, const char *wanted)
{
  char *name = g_strdup (wanted);

  for (guint number = 2; tl_list_find_name (list, name) >= 0; number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %u", wanted, number);
    }
  return name;
}
