#include "schema/tl-record-json.h"

#include "base/tl-format.h"
#include "schema/tl-field-text.h"
#include "tl-data-resources.h"

#include <pthread.h>

static bool
refuse (const char *path, const char *message, GError **error)
{
  return tl_fail (error, TL_ERROR_INVALID, "%s: %s", path, message);
}

static bool
read_list (const TlField *field, void *record, JsonNode *node, const char *path,
           const char *currency, GError **error)
{
  if (!JSON_NODE_HOLDS_ARRAY (node))
    return refuse (path, _ ("A list in [ ] is expected here."), error);

  JsonArray *array = json_node_get_array (node);
  const guint length = json_array_get_length (array);

  if (field->max > 0 && length > field->max)
    {
      g_autofree char *limit = tl_format_fixed (field->max, 0);

      return tl_fail (error, TL_ERROR_LIMIT, _ ("%s: The list is longer than the limit of %s."),
                      path, limit);
    }
  for (guint i = 0; i < length; i++)
    {
      g_autofree char *item_path = g_strdup_printf ("%s.%u", path, i);
      void *item = tl_record_new (field->schema);

      g_ptr_array_add (TL_SLOT (GPtrArray *, field, record), item);
      if (!tl_record_read (item, json_array_get_element (array, i), item_path, currency, error))
        return false;
    }
  return true;
}

static bool
read_value (const TlField *field, void *record, JsonNode *node, const char *currency,
            GError **error)
{
  const TlNotation notation = { .currency = currency };
  const bool numeric = field->kind == TL_FIELD_REAL || field->kind == TL_FIELD_WHOLE
                       || field->kind == TL_FIELD_EITHER;

  if (!JSON_NODE_HOLDS_VALUE (node))
    return tl_fail (error, TL_ERROR_INVALID,
                    _ ("A single value is expected here, not a list or an object."));
  if (numeric && tl_json_is_number (node))
    return tl_field_set_number (field, record, json_node_get_double (node), currency, error);
  if (tl_json_is_string (node))
    return tl_field_set_text (field, record, json_node_get_string (node), notation, error);

  g_autofree char *text = tl_json_print (node);
  return tl_field_set_text (field, record, text, notation, error);
}

static void
keep_unknown (TlRecord *record, JsonObject *object)
{
  g_autoptr (GList) keys = json_object_get_members (object);

  for (const GList *key = keys; key != NULL; key = key->next)
    if (tl_schema_find (record->schema, key->data) == NULL)
      {
        if (record->unknown == NULL)
          record->unknown = g_ptr_array_new_with_free_func (g_free);
        g_ptr_array_add (record->unknown, g_strdup (key->data));
        g_ptr_array_add (record->unknown,
                         tl_json_print (json_object_get_member (object, key->data)));
      }
}

static void
write_object (const void *record, JsonBuilder *builder)
{
  const TlSchema *schema = tl_record_get_schema (record);
  bool is_name = schema->may_be_named && !tl_field_is_default (schema->fields, record)
                 && ((const TlRecord *)record)->unknown == NULL;

  for (const TlField *field = schema->fields + 1; is_name && field->key != NULL; field++)
    is_name = tl_field_is_default (field, record);
  if (is_name)
    {
      json_builder_add_string_value (builder, tl_item_get_name (record));
      return;
    }
  json_builder_begin_object (builder);
  tl_record_write (record, builder);
  json_builder_end_object (builder);
}

static void
write_field (const TlField *field, const void *record, JsonBuilder *builder)
{
  g_autofree char *date = NULL;

  json_builder_set_member_name (builder, field->key);
  switch (field->kind)
    {
    case TL_FIELD_REAL:
    case TL_FIELD_WHOLE:
    case TL_FIELD_EITHER:
      if (isnan (tl_field_get_number (field, record)))
        json_builder_add_string_value (builder,
                                       field->choices[TL_SLOT (TlEither, field, record).word].key);
      else
        json_builder_add_double_value (builder, tl_field_get_number (field, record));
      break;
    case TL_FIELD_FLAG:
      json_builder_add_boolean_value (builder, TL_SLOT (bool, field, record));
      break;
    case TL_FIELD_CHOICE:
      json_builder_add_string_value (builder, field->choices[TL_SLOT (int, field, record)].key);
      break;
    case TL_FIELD_TEXT:
      json_builder_add_string_value (builder, TL_SLOT (char *, field, record));
      break;
    case TL_FIELD_DATE:
      date = tl_date_format (TL_SLOT (TlDate, field, record), TL_DATE_ISO);
      json_builder_add_string_value (builder, date);
      break;
    case TL_FIELD_RECORD:
      write_object (&TL_SLOT (char, field, record), builder);
      break;
    case TL_FIELD_LIST:
      json_builder_begin_array (builder);
      for (guint i = 0; i < TL_SLOT (GPtrArray *, field, record)->len; i++)
        write_object (TL_SLOT (GPtrArray *, field, record)->pdata[i], builder);
      json_builder_end_array (builder);
      break;
    }
}

bool
tl_record_read (void *record, JsonNode *node, const char *path, const char *currency,
                GError **error)
{
  const TlSchema *schema = tl_record_get_schema (record);

  if (schema->may_be_named && tl_json_is_string (node))
    tl_field_put_text (&TL_SLOT (char *, schema->fields, record), json_node_get_string (node));
  else if (!JSON_NODE_HOLDS_OBJECT (node))
    return refuse (path, _ ("An object in { } is expected here."), error);
  else
    {
      TL_FOR_EACH_FIELD (field, schema)
        {
          JsonNode *member = json_object_get_member (json_node_get_object (node), field->key);
          g_autofree char *member_path = member != NULL ? tl_key_join (path, field->key) : NULL;

          if (member != NULL
              && !tl_field_read (field, record, member, member_path, currency, error))
            return false;
        }
      keep_unknown (record, json_node_get_object (node));
    }

  return true;
}

bool
tl_field_read (const TlField *field, void *record, JsonNode *node, const char *path,
               const char *currency, GError **error)
{
  tl_field_reset (field, record);
  if (JSON_NODE_HOLDS_NULL (node))
    return true;
  if (field->kind == TL_FIELD_LIST)
    return read_list (field, record, node, path, currency, error);
  if (field->kind == TL_FIELD_RECORD)
    return tl_record_read (&TL_SLOT (char, field, record), node, path, currency, error);
  if (read_value (field, record, node, currency, error))
    return true;
  g_prefix_error (error, "%s: ", path);
  return false;
}

void
tl_record_write (const void *record, JsonBuilder *builder)
{
  const GPtrArray *unknown = ((const TlRecord *)record)->unknown;

  TL_FOR_EACH_FIELD (field, tl_record_get_schema (record))
    if (!tl_field_is_default (field, record) || field->always_saved)
      write_field (field, record, builder);
  for (guint i = 0; unknown != NULL && i < unknown->len; i += 2)
    {
      json_builder_set_member_name (builder, unknown->pdata[i]);
      json_builder_add_value (builder, tl_json_parse (unknown->pdata[i + 1], NULL, NULL));
    }
}

void *
tl_builtin_read (const TlSchema *schema, const char *name)
{
  g_autoptr (GBytes) data = tl_builtin_data (name);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = tl_json_parse (g_bytes_get_data (data, NULL), NULL, &error);
  void *record = tl_record_new (schema);

  if (root == NULL || !tl_record_read (record, root, "", "USD", &error))
    g_error ("%s: %s", name, error->message);
  return record;
}

/* As g_once_init_enter() and g_once_init_leave(), which ThreadSanitizer cannot see into. */
static pthread_mutex_t first_use = PTHREAD_MUTEX_INITIALIZER;

static bool
begin_once (void **once)
{
  if (g_atomic_pointer_get (once) != NULL)
    return false;
  pthread_mutex_lock (&first_use);
  if (g_atomic_pointer_get (once) == NULL)
    return true;
  pthread_mutex_unlock (&first_use);
  return false;
}

static void
end_once (void **once, void *value)
{
  g_atomic_pointer_set (once, value);
  pthread_mutex_unlock (&first_use);
}

const void *
tl_builtin_record (void **once, const TlSchema *schema, const char *name)
{
  if (begin_once (once))
    end_once (once, tl_builtin_read (schema, name));
  return *once;
}

const GPtrArray *
tl_builtin_list (void **once, const TlSchema *schema, const char *name, const char *key)
{
  typedef struct
  {
    TlRecord record;
    GPtrArray *items;
  } File;

  if (begin_once (once))
    {
      const TlField fields[] = { { key, offsetof (File, items), TL_FIELD_LIST, .schema = schema },
                                 { 0 } };
      const TlSchema whole = { sizeof (File), fields };
      File *file = tl_builtin_read (&whole, name);

      end_once (once, g_ptr_array_ref (file->items));
      tl_record_free (file);
    }
  return *once;
}

GBytes *
tl_builtin_data (const char *name)
{
  g_autofree char *path = g_strconcat ("/io/github/trainledger/Trainledger/data/", name, NULL);
  GBytes *data =
      g_resource_lookup_data (tl_data_get_resource (), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  if (data == NULL)
    g_error ("%s is not compiled in", path);
  return data;
}

char *
tl_key_join (const char *path, const char *key)
{
  return g_strconcat (path, path[0] != '\0' ? "." : "", key, NULL);
}
