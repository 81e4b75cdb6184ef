#include "import/tl-cells.h"

#include "base/tl-numeral.h"

#define LONGEST_CELL 63
#define SERIAL_OF_1990 32874 /* as spreadsheets count days */
#define SERIAL_OF_2100 73051

/* clang-format off */
/* The first letters of months that English does not cover: German, French and Spanish. */
static const char *const foreign_months[] = {
  "jän janv ene", "fév", "mär mrz", "avr abr", "mai", "juin juni", "juil juli", "aoû ago", "sept", "okt", "nov", "dez déc dic",
};
/* clang-format on */

static bool
find_word (const char *text, const char *words, bool whole)
{
  for (const char *word = words; *word != '\0';)
    {
      const size_t length = strcspn (word, " ");

      for (const char *at = text; *at != '\0'; at++)
        if (g_ascii_tolower (*at) == *word && (at == text || !g_ascii_isalnum (at[-1]))
            && g_ascii_strncasecmp (at, word, length) == 0
            && !(whole && g_ascii_isalnum (at[length])))
          return true;
      word += length + (word[length] == ' ');
    }
  return false;
}

bool
tl_text_has_stem (const char *text, const char *words)
{
  return find_word (text, words, false);
}

bool
tl_text_has_word (const char *text, const char *words)
{
  return find_word (text, words, true);
}

static int
doubt (TlHabit *habit, const char *text, guint64 line)
{
  if (habit->taken == 0 && habit->doubt[0] == '\0')
    {
      const char *end;

      g_strlcpy (habit->doubt, text, sizeof habit->doubt);
      g_utf8_validate (habit->doubt, -1, &end);
      habit->doubt[end - habit->doubt] = '\0';
      habit->doubt_line = line;
    }
  return MAX (habit->taken, 1);
}

/* What may stand before and after the figures of an amount. */
typedef struct
{
  TlCurrencyCode currency;
  int minuses;
  int brackets; /* 1 for each that opens, and 2 for each that closes */
} Trimmings;

static const char *
skip_trimmings (const char *at, Trimmings *trimmings)
{
  while (*at != '\0' && !g_ascii_isdigit (*at) && *at != '.' && *at != ',')
    {
      const bool is_long_minus = g_str_has_prefix (at, "−") || g_str_has_prefix (at, "–"),
                 is_credit = g_str_equal (at, "CR");
      size_t length = is_long_minus                  ? strlen ("−")
                      : is_credit                    ? strlen ("CR")
                      : strchr ("-+()", *at) != NULL ? 1
                                                     : tl_numeral_measure_gap (at);

      trimmings->minuses += is_long_minus || is_credit || *at == '-';
      trimmings->brackets += *at == '(' ? 1 : *at == ')' ? 2 : 0;
      if (length == 0)
        length = tl_currency_read (at, &trimmings->currency);
      if (length == 0)
        break;
      at += length;
    }
  return at;
}

double
tl_cell_read_number (const char *text, TlHabits *habits, TlCurrencyCode *currency)
{
  g_auto (TlNumeral) numeral = { 0 };
  Trimmings trimmings = { 0 };
  const char *rest = tl_numeral_scan (&numeral, skip_trimmings (text, &trimmings));

  if (strlen (text) > LONGEST_CELL || *skip_trimmings (rest, &trimmings) != '\0'
      || (trimmings.brackets != 0 && trimmings.brackets != 3) || trimmings.minuses > 1)
    return NAN;
  if (numeral.has_exponent)
    numeral.decimal_mark = strchr (numeral.figures, ',') != NULL ? ',' : '.';
  else if (numeral.is_ambiguous)
    numeral.decimal_mark =
        doubt (&habits->decimal, text, habits->line) == TL_DECIMAL_POINT ? '.' : ',';

  const double value = tl_numeral_get_value (&numeral, 0);

  if (isnan (value))
    return NAN;
  if (numeral.decimal_mark != '\0' && !numeral.has_exponent && !numeral.is_ambiguous)
    habits->decimal.shown |= numeral.decimal_mark == '.' ? TL_DECIMAL_POINT : TL_DECIMAL_COMMA;
  if (currency != NULL && trimmings.currency.code[0] != '\0')
    *currency = trimmings.currency;
  if (isinf (value))
    return NAN;
  return trimmings.minuses > 0 || trimmings.brackets > 0 ? -value : value;
}

typedef struct
{
  int numbers[3], digits[3], count, month;
} Parts;

static int
name_month (const char *word)
{
  for (int month = 0; month < 12; month++)
    if (tl_text_has_stem (word, foreign_months[month]))
      return month + 1;
  return tl_month_named (word);
}

static bool
split_date (const char *text, Parts *parts)
{
  g_auto (GStrv) words = g_strsplit_set (text, " ./-,", -1);

  for (char **word = words; *word != NULL; word++)
    {
      const size_t digits = strspn (*word, G_CSET_DIGITS);

      if (**word == '\0'
          || (word == words && tl_text_has_stem (*word, "mon tue wed thu fri sat sun")))
        continue;
      if (digits == 0 && parts->month == 0 && (parts->month = name_month (*word)) != 0)
        continue;
      if (parts->count == 1 && parts->digits[0] == 5 && (*word)[digits] == '\0' && word[1] == NULL)
        continue; /* the time of day, after the days that a spreadsheet counts */
      if (digits == 0 || digits > 8 || parts->count == 3
          || ((*word)[digits] != '\0' && !tl_text_has_word (*word + digits, "st nd rd th")))
        return false;
      parts->digits[parts->count] = (int)digits;
      parts->numbers[parts->count++] = (int)g_ascii_strtoull (*word, NULL, 10);
    }
  return true;
}

static TlDate
make_date (int year, int month, int day)
{
  year += year < 100 ? 2000 : 0;
  return year >= TL_FIRST_YEAR && year <= TL_LAST_YEAR ? tl_date_new (year, month, day)
                                                       : TL_NO_DATE;
}

static TlDate
end_month (int year, int month)
{
  const TlDate first = make_date (year, month, 1);

  return first != TL_NO_DATE ? tl_date_add_months (first, 1) - 1 : TL_NO_DATE;
}

static TlDate
read_year_last (const int *n, const char *text, TlHabits *habits)
{
  const TlDate day_first = make_date (n[2], n[1], n[0]), month_first = make_date (n[2], n[0], n[1]);

  if (day_first == month_first)
    return day_first;
  if (day_first == TL_NO_DATE || month_first == TL_NO_DATE)
    {
      habits->order.shown |= day_first != TL_NO_DATE ? TL_ORDER_DAY_FIRST : TL_ORDER_MONTH_FIRST;
      return MAX (day_first, month_first);
    }
  /* Dots put the day first, unless the user says otherwise. */
  if (strchr (text, '.') != NULL && habits->order.taken == 0)
    return day_first;
  return doubt (&habits->order, text, habits->line) == TL_ORDER_DAY_FIRST ? day_first : month_first;
}

static TlDate
read_day (const char *text, TlHabits *habits)
{
  Parts parts = { 0 };
  const int *n = parts.numbers;

  if (!split_date (text, &parts))
    return TL_NO_DATE;

  const bool year_first = parts.digits[0] == 4;

  if (parts.month != 0)
    return parts.count == 1 && year_first ? end_month (n[0], parts.month)
           : parts.count != 2             ? TL_NO_DATE
                                          : make_date (n[!year_first], parts.month, n[year_first]);
  if (parts.count == 3)
    return year_first ? make_date (n[0], n[1], n[2]) : read_year_last (n, text, habits);
  if (parts.digits[0] == 5 && parts.count == 1)
    return n[0] >= SERIAL_OF_1990 && n[0] < SERIAL_OF_2100
               ? tl_date_new (1990, 1, 1) + n[0] - SERIAL_OF_1990
               : TL_NO_DATE;
  if (parts.count == 2)
    return parts.digits[!year_first] == 4 ? end_month (n[!year_first], n[year_first]) : TL_NO_DATE;
  return parts.digits[0] == 8 ? make_date (n[0] / 10000, n[0] / 100 % 100, n[0] % 100) : TL_NO_DATE;
}

static double
read_hour (const char *clock)
{
  double hour = 0, unit = 1;
  char *end = (char *)clock;

  for (int part = 0; part < 3 && (part == 0 || *end++ == ':'); part++, unit /= 60)
    hour += unit * (double)g_ascii_strtoull (end, &end, 10);
  return tl_text_has_word (end, "am pm") ? fmod (hour, 12) + (tl_text_has_word (end, "pm") ? 12 : 0)
                                         : fmin (hour, TL_HOURS_PER_DAY);
}

TlDate
tl_cell_read_date (const char *text, TlHabits *habits, double *hour)
{
  const char *clock = strchr (text, ':');

  while (clock != NULL && clock > text && g_ascii_isdigit (clock[-1]))
    clock--;

  const size_t length = clock != NULL ? (size_t)(clock - text) - (clock > text) : strlen (text);

  if (hour != NULL)
    *hour = clock != NULL ? read_hour (clock)
            : strspn (text, G_CSET_DIGITS) == 5 && text[5] == '.'
                ? fmin (g_ascii_strtod (text + 5, NULL), 1) * TL_HOURS_PER_DAY
                : 0;
  if (length >= sizeof habits->last_text)
    return TL_NO_DATE;
  if (strncmp (text, habits->last_text, length) != 0 || habits->last_text[length] != '\0')
    {
      g_strlcpy (habits->last_text, text, length + 1);
      habits->last_date = read_day (habits->last_text, habits);
    }
  return habits->last_date;
}
