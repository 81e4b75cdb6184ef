/* json-glib's own writer prints 1e22 as "1e+22.0", which is not JSON, and 0.1 with 17 digits. */
#include "base/tl-json.h"

#include "base/tl-format.h"
#include "base/tl-quantity.h"

static void print_node (GString *out, JsonNode *node, int depth);

static void
print_string (GString *out, const char *text)
{
  g_string_append_c (out, '"');
  for (const char *at = text; *at != '\0'; at++)
    if (*at == '"' || *at == '\\')
      g_string_append_printf (out, "\\%c", *at);
    else if (*at == '\n')
      g_string_append (out, "\\n");
    else if ((guchar)*at < ' ')
      g_string_append_printf (out, "\\u%04x", (guint)*at);
    else
      g_string_append_c (out, *at);
  g_string_append_c (out, '"');
}

static void
break_line (GString *out, bool comma, int depth)
{
  g_string_append_printf (out, "%s\n%*s", comma ? "," : "", 2 * depth, "");
}

static void
print_object (GString *out, JsonObject *object, int depth)
{
  g_autoptr (GList) keys = json_object_get_members (object);

  g_string_append_c (out, '{');
  for (const GList *key = keys; key != NULL; key = key->next)
    {
      break_line (out, key != keys, depth + 1);
      print_string (out, key->data);
      g_string_append (out, ": ");
      print_node (out, json_object_get_member (object, key->data), depth + 1);
    }
  if (keys != NULL)
    break_line (out, false, depth);
  g_string_append_c (out, '}');
}

static void
print_array (GString *out, JsonArray *array, int depth)
{
  const guint length = json_array_get_length (array);

  g_string_append_c (out, '[');
  for (guint i = 0; i < length; i++)
    {
      break_line (out, i > 0, depth + 1);
      print_node (out, json_array_get_element (array, i), depth + 1);
    }
  if (length > 0)
    break_line (out, false, depth);
  g_string_append_c (out, ']');
}

static void
print_node (GString *out, JsonNode *node, int depth)
{
  if (JSON_NODE_HOLDS_OBJECT (node))
    print_object (out, json_node_get_object (node), depth);
  else if (JSON_NODE_HOLDS_ARRAY (node))
    print_array (out, json_node_get_array (node), depth);
  else if (JSON_NODE_HOLDS_NULL (node))
    g_string_append (out, "null");
  else if (tl_json_is_string (node))
    print_string (out, json_node_get_string (node));
  else if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    g_string_append (out, json_node_get_boolean (node) ? "true" : "false");
  else if (json_node_get_value_type (node) == G_TYPE_INT64)
    g_string_append_printf (out, "%" G_GINT64_FORMAT, json_node_get_int (node));
  else if (isinf (json_node_get_double (node)))
    g_string_append (out, json_node_get_double (node) > 0 ? "1e999" : "-1e999");
  else
    {
      g_autofree char *number = tl_format_plain (json_node_get_double (node));

      g_string_append (out, number);
    }
}

char *
tl_json_print (JsonNode *node)
{
  GString *out = g_string_new (NULL);

  print_node (out, node, 0);
  g_string_append_c (out, '\n');
  return g_string_free (out, FALSE);
}

bool
tl_json_is_number (JsonNode *node)
{
  return JSON_NODE_HOLDS_VALUE (node)
         && (json_node_get_value_type (node) == G_TYPE_INT64
             || json_node_get_value_type (node) == G_TYPE_DOUBLE);
}

bool
tl_json_is_string (JsonNode *node)
{
  return JSON_NODE_HOLDS_VALUE (node) && json_node_get_value_type (node) == G_TYPE_STRING;
}

void
tl_json_add_number (JsonBuilder *builder, const char *key, double value)
{
  json_builder_set_member_name (builder, key);
  if (isfinite (value))
    json_builder_add_double_value (builder, value);
  else
    json_builder_add_null_value (builder);
}

void
tl_json_add_string (JsonBuilder *builder, const char *key, const char *value)
{
  json_builder_set_member_name (builder, key);
  if (value != NULL)
    json_builder_add_string_value (builder, value);
  else
    json_builder_add_null_value (builder);
}

void
tl_json_add_flag (JsonBuilder *builder, const char *key, bool value)
{
  json_builder_set_member_name (builder, key);
  json_builder_add_boolean_value (builder, value);
}

void
tl_json_begin_array (JsonBuilder *builder, const char *key)
{
  json_builder_set_member_name (builder, key);
  json_builder_begin_array (builder);
}

void
tl_json_begin_object (JsonBuilder *builder, const char *key)
{
  json_builder_set_member_name (builder, key);
  json_builder_begin_object (builder);
}

double
tl_json_read_number (JsonNode *node)
{
  double value = node != NULL && tl_json_is_number (node) ? json_node_get_double (node) : NAN;

  if (node != NULL && tl_json_is_string (node))
    tl_quantity_parse (json_node_get_string (node), TL_UNIT_NONE, (TlNotation){ 0 }, &value, NULL);
  return value;
}
