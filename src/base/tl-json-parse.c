/* json-glib overflows the stack on deep nesting, wraps large integers, lets the last of two equal
 * keys win, ignores what follows the first value and blames the wrong token. So the text is checked
 * here first, and copied in a form that the library reads correctly. */
#include "base/tl-json.h"

#define SAFE_INTEGER_DIGITS 18

/* A tree takes a hundred times the memory of its text, and most for objects and lists. */
#define MOST_WEIGHT 3000000
#define CONTAINER_WEIGHT 4

typedef struct
{
  const char *text, *at;
  GString *clean;
  bool had_comments;
  GError **error;
  int weight; /* of the values so far */
} Scanner;

static bool scan_value (Scanner *scanner, int depth);

static bool
complain (Scanner *scanner, TlError code, const char *message)
{
  int line = 1;

  for (const char *at = scanner->text; at < scanner->at; at++)
    line += *at == '\n' || (*at == '\r' && at[1] != '\n');
  return tl_fail (scanner->error, code, _ ("line %d: %s"), line, message);
}

static bool
expected (Scanner *scanner, const char *message)
{
  return complain (scanner, TL_ERROR_INVALID,
                   *scanner->at == '\0'
                       ? _ ("The file stops before its JSON is complete. Restore it from a copy, "
                            "or close the open quotes and brackets.")
                       : message);
}

static void
skip_space (Scanner *scanner)
{
  for (;;)
    if (g_unichar_isspace (g_utf8_get_char (scanner->at)) || *scanner->at == '\x1a')
      scanner->at = g_utf8_next_char (scanner->at);
    else if (strncmp (scanner->at, "//", 2) == 0 || *scanner->at == '#')
      {
        scanner->at += strcspn (scanner->at, "\r\n");
        scanner->had_comments = true;
      }
    else if (scanner->at[0] == '/' && scanner->at[1] == '*')
      {
        const char *end = strstr (scanner->at + 2, "*/");

        scanner->at = end != NULL ? end + 2 : strchr (scanner->at, '\0');
        scanner->had_comments = true;
      }
    else
      return;
}

static bool
take (Scanner *scanner, char c)
{
  skip_space (scanner);
  if (*scanner->at != c)
    return false;
  scanner->at++;
  return true;
}

/* The code unit of a \uXXXX escape at @at, or -1. */
static int
code_unit (const char *at)
{
  int unit = 0;

  if (at[0] != '\\' || at[1] != 'u')
    return -1;
  for (int i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (at[i]))
        return -1;
      unit = unit * 16 + g_ascii_xdigit_value (at[i]);
    }
  return unit;
}

/* The character that the escape at the cursor stands for, or 0. */
static gunichar
take_escape (Scanner *scanner)
{
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  const char *letter = scanner->at[1] != '\0' ? strchr (letters, scanner->at[1]) : NULL;
  const int high = code_unit (scanner->at);

  if (letter != NULL)
    {
      scanner->at += 2;
      return (gunichar)meanings[letter - letters];
    }
  if (high <= 0 || (high >= 0xdc00 && high <= 0xdfff))
    return 0;
  scanner->at += 6;
  if (high < 0xd800 || high > 0xdbff)
    return (gunichar)high;

  const int low = code_unit (scanner->at);
  if (low < 0xdc00 || low > 0xdfff)
    return 0;
  scanner->at += 6;
  return 0x10000 + ((gunichar)(high - 0xd800) << 10) + (gunichar)(low - 0xdc00);
}

/* Copies a string in one spelling, so that equal keys look equal. The opening quote is taken. */
static bool
scan_string (Scanner *scanner)
{
  g_string_append_c (scanner->clean, '"');
  while (*scanner->at != '"')
    {
      if (*scanner->at == '\0' || *scanner->at == '\n' || *scanner->at == '\r')
        return expected (scanner, _ ("A text has no closing quote on this line."));

      const bool escaped = *scanner->at == '\\';
      const gunichar c = escaped ? take_escape (scanner) : g_utf8_get_char (scanner->at);

      if (c == 0)
        return expected (
            scanner,
            _ ("A backslash starts no valid character. Write \\\\ for a backslash itself."));
      if (!escaped)
        scanner->at = g_utf8_next_char (scanner->at);
      if (c < ' ' || c == '"' || c == '\\')
        g_string_append_printf (scanner->clean, "\\u%04x", c);
      else
        g_string_append_unichar (scanner->clean, c);
    }
  scanner->at++;
  g_string_append_c (scanner->clean, '"');
  return true;
}

static bool
scan_number (Scanner *scanner)
{
  const char *start = scanner->at + (*scanner->at == '+');
  const char *first = start + (*start == '-');
  const size_t whole = strspn (first, G_CSET_DIGITS);
  const char *stop = first + strspn (first, "0123456789.eE+-");
  char *parsed;
  const double value = g_ascii_strtod (start, &parsed);

  if (parsed != stop || stop == first || g_ascii_isalpha (*stop) || *stop == '%'
      || (whole > 1 && *first == '0'))
    return expected (
        scanner, _ ("This is not a JSON number. Write it like 1200.5, or in quotes like \"7B\"."));

  if (first + whole == stop && whole <= SAFE_INTEGER_DIGITS)
    g_string_append_len (scanner->clean, start, stop - start);
  else if (isinf (value))
    g_string_append (scanner->clean, value > 0 ? "1e999" : "-1e999");
  else
    {
      char exact[G_ASCII_DTOSTR_BUF_SIZE];

      g_string_append (scanner->clean, g_ascii_formatd (exact, sizeof exact, "%.17e", value));
    }
  scanner->at = stop;
  return true;
}

static bool
scan_key (Scanner *scanner, GHashTable *keys)
{
  const gsize from = scanner->clean->len;

  if (!take (scanner, '"'))
    return expected (scanner, _ ("A key in straight double quotes is expected here. Numbers with "
                                 "commas need quotes too."));
  if (!scan_string (scanner))
    return false;
  if (!g_hash_table_add (keys, g_strdup (scanner->clean->str + from)))
    {
      g_autofree char *message = g_strdup_printf (_ ("The key %s is given twice. Keep only one."),
                                                  scanner->clean->str + from);

      return complain (scanner, TL_ERROR_INVALID, message);
    }
  g_string_append_c (scanner->clean, ':');
  return take (scanner, ':') || expected (scanner, _ ("A colon is expected after the key."));
}

static bool
scan_container (Scanner *scanner, int depth, char open, char close)
{
  g_autoptr (GHashTable) keys =
      open == '{' ? g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) : NULL;

  if (depth >= TL_MAX_JSON_DEPTH)
    {
      g_autofree char *message = g_strdup_printf (
          _ ("The JSON is nested deeper than the limit of %d levels."), TL_MAX_JSON_DEPTH);

      return complain (scanner, TL_ERROR_LIMIT, message);
    }

  scanner->weight += CONTAINER_WEIGHT;
  g_string_append_c (scanner->clean, open);
  for (bool first = true; !take (scanner, close); first = false)
    {
      if (!first && !take (scanner, ','))
        return expected (scanner, _ ("A comma or a closing bracket is missing before this point."));
      if (!first && take (scanner, close))
        break;
      if (!first)
        g_string_append_c (scanner->clean, ',');
      if (++scanner->weight > MOST_WEIGHT)
        return complain (scanner, TL_ERROR_LIMIT,
                         _ ("The JSON holds more values than the limit of about 3 million. Check "
                            "that it is the right file."));
      if ((keys != NULL && !scan_key (scanner, keys)) || !scan_value (scanner, depth + 1))
        return false;
    }
  g_string_append_c (scanner->clean, close);
  return true;
}

static bool
scan_value (Scanner *scanner, int depth)
{
  static const char *const words[][2] = {
    { "true", "true" },   { "false", "false" },           { "null", "null" },
    { "NaN", "\"NaN\"" }, { "Infinity", "\"Infinity\"" }, { "-Infinity", "\"-Infinity\"" },
  };

  if (take (scanner, '{'))
    return scan_container (scanner, depth, '{', '}');
  if (take (scanner, '['))
    return scan_container (scanner, depth, '[', ']');
  if (take (scanner, '"'))
    return scan_string (scanner);
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (strncmp (scanner->at, words[i][0], strlen (words[i][0])) == 0)
      {
        scanner->at += strlen (words[i][0]);
        g_string_append (scanner->clean, words[i][1]);
        return true;
      }
  if (*scanner->at != '\0' && strchr ("+-.0123456789", *scanner->at) != NULL)
    return scan_number (scanner);
  return expected (scanner, _ ("This is not JSON: a number, a text in straight double quotes, a "
                               "list or an object is expected."));
}

JsonNode *
tl_json_parse (const char *text, bool *had_comments, GError **error)
{
  g_autoptr (GString) clean = g_string_new (NULL);
  g_autoptr (JsonParser) parser = json_parser_new ();
  Scanner scanner = { .text = text, .at = text, .clean = clean, .error = error };

  skip_space (&scanner);
  if (*scanner.at == '\0')
    {
      tl_fail (error, TL_ERROR_INVALID,
               _ ("The file is empty. Restore it from a copy, or choose another."));
      return NULL;
    }
  if (!scan_value (&scanner, 0))
    return NULL;
  skip_space (&scanner);
  if (*scanner.at != '\0')
    {
      complain (
          &scanner, TL_ERROR_INVALID,
          _ ("More follows after the JSON has ended. Remove it, or put it in a file of its own."));
      return NULL;
    }
  if (had_comments != NULL)
    *had_comments = scanner.had_comments;
  if (!json_parser_load_from_data (parser, clean->str, (gssize)clean->len, error))
    return NULL;
  return json_node_copy (json_parser_get_root (parser));
}
