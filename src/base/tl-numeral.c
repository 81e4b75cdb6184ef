#include "base/tl-numeral.h"

#define LARGEST_EXPONENT 9999

size_t
tl_numeral_measure_gap (const char *text)
{
  static const char *const gaps[] = { " ", "'", "\u00a0", "\u202f", "\u2009", "’" };

  for (guint i = 0; i < G_N_ELEMENTS (gaps); i++)
    if (g_str_has_prefix (text, gaps[i]))
      return strlen (gaps[i]);
  return 0;
}

/* The last point or comma is the decimal mark, unless it repeats. */
static void
judge_marks (TlNumeral *numeral)
{
  const char *figures = numeral->figures, *last = NULL;
  const size_t lead = strspn (figures, G_CSET_DIGITS);
  const bool starts_as_group = lead >= 1 && lead <= 3 && figures[0] != '0';

  for (const char *at = figures + lead; *at != '\0'; at++)
    if (*at == '.' || *at == ',')
      last = at;
  if (last == NULL)
    return;
  numeral->decimal_mark = *last;
  if (strchr (figures, *last) != last)
    numeral->decimal_mark = *last == '.' ? ',' : '.';
  numeral->is_ambiguous =
      starts_as_group && last == figures + lead && strlen (last) == 4 && strchr (last, ' ') == NULL;
  numeral->is_odd_at_left = !starts_as_group && figures[lead] != numeral->decimal_mark;
}

const char *
tl_numeral_scan (TlNumeral *numeral, const char *text)
{
  char *out = g_malloc (strlen (text) + 1);

  *numeral = (TlNumeral){ .figures = out };
  while (*text != '\0')
    if (g_ascii_isdigit (*text) || *text == '.' || *text == ',')
      *out++ = *text++;
    else if (g_ascii_isdigit (text[tl_numeral_measure_gap (text)]))
      {
        *out++ = ' ';
        text += tl_numeral_measure_gap (text);
      }
    else
      break;
  *out = '\0';
  judge_marks (numeral);
  if (g_ascii_tolower (text[0]) != 'e'
      || !g_ascii_isdigit (text[text[1] == '-' || text[1] == '+' ? 2 : 1]))
    return text;

  char *rest;
  const gint64 exponent = g_ascii_strtoll (text + 1, &rest, 10);

  numeral->has_exponent = true;
  numeral->exponent = (int)CLAMP (exponent, -LARGEST_EXPONENT, LARGEST_EXPONENT);
  return rest;
}

void
tl_numeral_clear (TlNumeral *numeral)
{
  g_clear_pointer (&numeral->figures, g_free);
}

/* Thousands come in threes, or in India in twos before the last three. */
static bool
starts_group (const char *mark)
{
  const size_t digits = strspn (mark + 1, G_CSET_DIGITS);

  return digits == 3 || (digits == 2 && mark[3] == *mark);
}

double
tl_numeral_get_value (const TlNumeral *numeral, int power)
{
  g_autoptr (GString) plain = g_string_new (NULL);
  bool in_fraction = false;

  if (strpbrk (numeral->figures, G_CSET_DIGITS) == NULL)
    return NAN;
  for (const char *at = numeral->figures; *at != '\0'; at++)
    if (g_ascii_isdigit (*at))
      g_string_append_c (plain, *at);
    else if (*at == numeral->decimal_mark && !in_fraction)
      {
        g_string_append_c (plain, '.');
        in_fraction = true;
      }
    else if (in_fraction || at == numeral->figures || !starts_group (at))
      return NAN;
  if (numeral->exponent + power != 0)
    g_string_append_printf (plain, "e%d", numeral->exponent + power);
  return g_ascii_strtod (plain->str, NULL);
}
