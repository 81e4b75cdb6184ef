#include "base/tl-file.h"
#include "tl-test.h"

static JsonNode *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  JsonNode *node = tl_json_parse (text, NULL, &error);

  g_assert_no_error (error);
  return node;
}

static JsonNode *
print_and_parse (JsonNode *node)
{
  g_autofree char *text = tl_json_print (node);

  return parse (text);
}

static void
test_numbers (void)
{
  static const struct
  {
    const char *text;
    double value;
  } cases[] = {
    { "1e22", 1e22 },
    { "1E+22", 1e22 },
    { "-2.5e-7", -2.5e-7 },
    { "9223372036854775808", 0x1p63 },
    { "18446744073709551617", 0x1p64 },
    { "-30000000000000000000000", -3e22 },
    { "0.30000000000000004", 0.1 + 0.2 },
    { "1.7976931348623157e308", G_MAXDOUBLE },
    { "0", 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (JsonNode) node = parse (cases[i].text);
      g_autoptr (JsonNode) again = print_and_parse (node);

      g_assert_cmpfloat (json_node_get_double (node), ==, cases[i].value);
      g_assert_cmpfloat (json_node_get_double (again), ==, cases[i].value);
    }
}

static void
test_strings (void)
{
  static const char *const cases[][2] = {
    { "\"\\\"\\\\\\/\\b\\f\\n\\r\\t\"", "\"\\/\b\f\n\r\t" },
    { "\"\\u00e9\\u8a13\"", "é訓" },
    { "\"\\ud83d\\uDE80\"", "🚀" },
    { "\"\\u0001\\u001f\"", "\x01\x1f" },
    { "\"// /* # \"", "// /* # " },
    { "\"\\\\u0041\"", "\\u0041" },
    { "\"\"", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (JsonNode) node = parse (cases[i][0]);
      g_autoptr (JsonNode) again = print_and_parse (node);

      g_assert_cmpstr (json_node_get_string (node), ==, cases[i][1]);
      g_assert_cmpstr (json_node_get_string (again), ==, cases[i][1]);
    }
}

static void
test_refuses (void)
{
  static const char *const cases[][2] = {
    { " \n", "empty" },
    { "{\"a\": 1,\n\"a\": 2}", "line 2: The key \"a\" is given twice" },
    { "{\"a\": 1, \"\\u0061\": 2}", "twice" },
    { "{}\r\n\r\n{}", "line 3: More follows" },
    { "[1] x", "More follows" },
    { "[1\n2]", "line 2" },
    { "[1, 2", "stops before" },
    { "\"a", "stops before" },
    { "\"\\ud83d\"", "backslash" },
    { "\"\\ude80\"", "backslash" },
    { "\"\\ud83d\\u0041\"", "backslash" },
    { "\"\\u0000\"", "backslash" },
    { "\"C:\\data\"", "backslash" },
    { "[007]", "number" },
    { "[7B]", "number" },
    { "[0x1f]", "number" },
    { "{'a': 1}", "double quotes" },
    { "[,]", "not JSON" },
  };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_null (tl_json_parse (cases[i][0], NULL, &error));
      assert_refused (error, cases[i][1]);
    }
}

static void
test_depth (void)
{
  static const gsize depths[] = { 32, 33, 500000 };

  for (guint i = 0; i < G_N_ELEMENTS (depths); i++)
    {
      g_autofree char *text = g_strnfill (2 * depths[i], ']');
      g_autoptr (GError) error = NULL;
      g_autoptr (JsonNode) node = tl_json_parse (memset (text, '[', depths[i]), NULL, &error);

      g_assert_cmpint (node != NULL, ==, depths[i] == 32);
      if (node == NULL)
        assert_refused (error, "32 levels");
    }
}

static void
test_forgives_comments_and_commas (void)
{
  bool had_comments = false;
  g_autoptr (JsonNode) loose =
      tl_json_parse ("// a\n{\"a\": [1, /* b */ 2,],}", &had_comments, NULL);
  g_autoptr (JsonNode) strict = parse ("{\"a\": [1, 2]}");

  g_assert_true (json_node_equal (loose, strict));
  g_assert_true (had_comments);
}

static void
test_unknown_numbers_are_null (void)
{
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());

  tl_json_add_number (builder, "a", NAN);

  g_autoptr (JsonNode) root = json_builder_get_root (json_builder_end_object (builder));
  g_autoptr (JsonNode) again = print_and_parse (root);

  g_assert_true (json_object_get_null_member (json_node_get_object (again), "a"));
}

static void
test_encodings (void)
{
  static const char *const encodings[] = { "UTF-8", "UTF-16LE", "UTF-16BE", "WINDOWS-1252" };
  g_autoptr (GBytes) binary = g_bytes_new_static ("PK\3\4\0\0", 6);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++)
    for (int marked = 0; marked <= g_str_has_prefix (encodings[i], "UTF"); marked++)
      {
        gsize size;
        char *data = g_convert (marked ? "\ufeff[\"é€\"]" : "[\"é€\"]", -1, encodings[i], "UTF-8",
                                NULL, &size, NULL);
        g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);

        assert_text (tl_file_decode (bytes, NULL), "[\"é€\"]");
      }
  g_assert_null (tl_file_decode (binary, &error));
  assert_refused (error, "not a text file");
}

static void
test_too_many_values (void)
{
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (GError) error = NULL;

  for (int i = 0; i < 700000; i++)
    g_string_append (text, "[],");
  g_assert_null (tl_json_parse (g_string_append (text, "]")->str, NULL, &error));
  assert_refused (error, "more values than the limit");
}

int
main (int argc, char **argv)
{
  tl_test_init (&argc, &argv);
  g_test_add_func ("/json/numbers", test_numbers);
  g_test_add_func ("/json/strings", test_strings);
  g_test_add_func ("/json/refuses", test_refuses);
  g_test_add_func ("/json/depth", test_depth);
  g_test_add_func ("/json/forgives-comments-and-commas", test_forgives_comments_and_commas);
  g_test_add_func ("/json/unknown-numbers-are-null", test_unknown_numbers_are_null);
  g_test_add_func ("/json/encodings", test_encodings);
  g_test_add_func ("/json/too-many-values", test_too_many_values);
  return g_test_run ();
}
