/* Writes the keys in the manual's page on the plan file, from the field tables. */
#include "base/tl-format.h"
#include "plan/tl-plan.h"
#include "schema/tl-field-text.h"
#include "schema/tl-record-json.h"

#define MARK "<!-- “./run manual” writes the rest from the field tables. -->\n"

static void
append_range (GString *out, const TlField *field)
{
  g_autofree char *min = tl_format_number (field->min, 1);
  g_autofree char *max = field->max < 1e7 ? tl_format_number (field->max, 3)
                                          : g_strdup_printf ("1e%.0f", log10 (field->max));

  if (tl_unit_is_money (field->unit))
    g_string_append (out, "money");
  else
    g_string_append_printf (out, "%s%s to %s",
                            field->kind == TL_FIELD_WHOLE || field->whole ? "whole, " : "", min,
                            max);
}

static void
append_values (GString *out, const TlField *field)
{
  g_autofree char *words = field->choices != NULL ? tl_field_list_choices (field) : NULL;

  if (field->kind == TL_FIELD_FLAG)
    g_string_append (out, "true, false");
  else if (field->kind == TL_FIELD_TEXT)
    g_string_append (out, field->names_from != NULL ? "a name" : "text");
  else if (field->kind == TL_FIELD_DATE)
    g_string_append (out, "a date");
  else if (field->kind == TL_FIELD_CHOICE)
    g_string_append (out, words);
  else
    {
      if (words != NULL)
        g_string_append_printf (out, "%s, or ", words);
      append_range (out, field);
    }
}

static char *
describe_default (const TlField *field)
{
  if (field->presence == TL_REQUIRED)
    return g_strdup (field->kind == TL_FIELD_TEXT ? "Numbered" : "Needed");
  if (field->presence == TL_OPTIONAL)
    return g_strdup (field->empty_label != NULL ? field->empty_label : "Not known");
  if (field->kind == TL_FIELD_FLAG)
    return g_strdup (field->fallback != 0 ? "true" : "false");
  if (field->kind == TL_FIELD_TEXT)
    return g_strdup (field->names_from != NULL      ? "The first"
                     : field->fallback_text != NULL ? field->fallback_text
                                                    : "None");
  if (field->choices != NULL)
    return g_strdup (field->fallback != TL_NUMBER ? field->choices[(int)field->fallback].key : "0");
  return tl_format_plain (field->fallback);
}

static void
append_row (GString *out, const TlField *field)
{
  g_autofree char *fallback = describe_default (field);

  g_string_append_printf (out, "| `%s` | ", field->key);
  append_values (out, field);
  g_string_append_printf (out, " | %s | ", fallback);
  if (field->label != NULL)
    g_string_append_printf (out, "**%s.** ", field->label);
  g_string_append_printf (out, "%s |\n", field->help != NULL ? field->help : "");
}

static bool
is_for_people (const TlSchema *schema)
{
  TL_FOR_EACH_FIELD (field, schema)
    if (field->label != NULL)
      return true;
  return false;
}

static void
append_object (GString *out, const TlSchema *schema, const char *path, GHashTable *seen)
{
  const char *first = g_hash_table_lookup (seen, schema);

  if (first != NULL)
    {
      g_string_append_printf (out, "The same as `%s`.\n", first);
      return;
    }
  g_hash_table_insert (seen, tl_unconst (schema), g_strdup (path));
  if (!is_for_people (schema))
    {
      g_string_append (out, "Trainledger writes these:");
      TL_FOR_EACH_FIELD (field, schema)
        g_string_append_printf (out, " `%s`%s", field->key, field[1].key != NULL ? "," : ".\n");
      return;
    }
  g_string_append (out, "| Key | Value | Left out | Meaning |\n|---|---|---|---|\n");
  TL_FOR_EACH_FIELD (field, schema)
    if (field->schema == NULL)
      append_row (out, field);
  TL_FOR_EACH_FIELD (field, schema)
    if (field->schema != NULL && field->schema != &tl_source_schema
        && field->schema != &tl_range_schema)
      {
        g_autofree char *key = tl_key_join (path, field->key);
        g_autofree char *inner = g_strconcat (key, field->kind == TL_FIELD_LIST ? "[]" : "", NULL);

        g_string_append_printf (out, "\n### `%s`\n\n", inner);
        if (field->kind == TL_FIELD_LIST)
          g_string_append_printf (out, "Up to %.0f.\n\n", field->max);
        append_object (out, field->schema, inner, seen);
      }
}

/* With a second argument, it only says whether the page is up to date. */
int
main (int argc, char **argv)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autofree char *page = NULL;
  const char *mark =
      argc > 1 && g_file_get_contents (argv[1], &page, NULL, NULL) ? strstr (page, MARK) : NULL;

  if (mark == NULL)
    {
      g_printerr ("Usage: write-manual PAGE [--check], of a page that holds the line " MARK);
      return 2;
    }

  g_autoptr (GString) out = g_string_new_len (page, mark - page);

  g_string_append (out, MARK "\n");
  append_object (out, &tl_plan_schema, "", seen);
  if (argc == 2)
    return g_file_set_contents (argv[1], out->str, -1, NULL) ? 0 : 1;
  if (g_str_equal (out->str, page))
    return 0;
  g_printerr ("%s is out of date. Run ./run manual\n", argv[1]);
  return 1;
}
