#include "base/tl-date.h"

#define LAST_DAY_NUMBER 3652059 /* 31 December 9999 */
#define MOMENT_HOURS 1e-6
#define DAYS_IN_4_YEARS 1461
#define DAYS_IN_400_YEARS 146097
#define MARCH_TO_JANUARY 306

static const char *const english_months[] = { "january",   "february", "march",    "april",
                                              "may",       "june",     "july",     "august",
                                              "september", "october",  "november", "december" };

static int
days_in (int year, int month)
{
  if (month == 2)
    return 28 + (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
  return 30 + (month + month / 8) % 2;
}

static GDate
to_gdate (TlDate date)
{
  GDate result;

  g_date_clear (&result, 1);
  g_date_set_julian (&result, (guint32)CLAMP (date, 1, LAST_DAY_NUMBER));
  return result;
}

static char *
format_with (TlDate date, const char *pattern)
{
  const GDate gdate = to_gdate (date);
  char text[128] = "";

  g_date_strftime (text, sizeof text, pattern, &gdate);
  return g_strdup (text);
}

int
tl_month_named (const char *word)
{
  g_autofree char *folded = g_utf8_casefold (word, -1);

  if (g_utf8_strlen (folded, -1) < 3)
    return 0;
  for (int month = 1; month <= 12; month++)
    {
      g_autofree char *name = format_with (tl_date_new (2000, month, 1), "%B");
      g_autofree char *local = g_utf8_casefold (name, -1);

      if (g_str_has_prefix (local, folded) || g_str_has_prefix (english_months[month - 1], folded))
        return month;
    }
  return 0;
}

/* Reads three parts into @day. Returns false if they are no date; sets @ambiguous for 03/04/2027.
 */
static bool
read_parts (const char *text, TlDay *day, bool *ambiguous)
{
  g_auto (GStrv) words = g_strsplit_set (text, " ./-,", -1);
  int numbers[3], n_numbers = 0, named = 0;

  for (char **word = words; *word != NULL; word++)
    {
      guint64 number;

      if (**word == '\0')
        continue;
      if (n_numbers < 3 && g_ascii_string_to_unsigned (*word, 10, 1, 9999, &number, NULL))
        numbers[n_numbers++] = (int)number;
      else if (named != 0 || (named = tl_month_named (*word)) == 0)
        return false;
    }

  if (named != 0 && n_numbers == 2)
    *day = (TlDay){ MAX (numbers[0], numbers[1]), named, MIN (numbers[0], numbers[1]) };
  else if (named != 0 || n_numbers != 3)
    return false;
  else if (numbers[0] > 31)
    *day = (TlDay){ numbers[0], numbers[1], numbers[2] };
  else if (numbers[1] > 12)
    *day = (TlDay){ numbers[2], numbers[0], numbers[1] };
  else
    {
      /* Dates written with dots put the day first everywhere; with slashes it depends. */
      *day = (TlDay){ numbers[2], numbers[1], numbers[0] };
      *ambiguous = strchr (text, '.') == NULL && numbers[0] <= 12 && numbers[0] != numbers[1];
    }
  return true;
}

/* These two count years from 1 March, which puts the leap day last. GDate gives the same numbers,
 * but too slowly for a search. */
TlDate
tl_date_new (int year, int month, int day)
{
  if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > days_in (year, month))
    return TL_NO_DATE;

  const int years = year - (month < 3), months = (month + 9) % 12;

  return 365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day
         - MARCH_TO_JANUARY;
}

TlDay
tl_date_split (TlDate date)
{
  const int quarter_days = 4 * (CLAMP (date, 1, LAST_DAY_NUMBER) + MARCH_TO_JANUARY - 1) + 3;
  const int in_century = quarter_days % DAYS_IN_400_YEARS / 4 * 4 + 3;
  const int in_year = in_century % DAYS_IN_4_YEARS / 4, months = (5 * in_year + 2) / 153;

  return (TlDay){ quarter_days / DAYS_IN_400_YEARS * 100 + in_century / DAYS_IN_4_YEARS
                      + (months >= 10),
                  (months + 2) % 12 + 1, in_year - (153 * months + 2) / 5 + 1 };
}

TlDate
tl_date_today (void)
{
  const char *epoch = g_getenv ("SOURCE_DATE_EPOCH");
  g_autoptr (GDateTime) now = NULL;
  gint64 seconds;

  if (epoch != NULL && g_ascii_string_to_signed (epoch, 10, 0, G_MAXUINT32, &seconds, NULL))
    now = g_date_time_new_from_unix_utc (seconds);
  else
    now = g_date_time_new_now_local ();
  return tl_date_new (g_date_time_get_year (now), g_date_time_get_month (now),
                      g_date_time_get_day_of_month (now));
}

TlDate
tl_date_add_months (TlDate date, int months)
{
  const TlDay from = tl_date_split (date);
  const int index = CLAMP (from.year * 12 + from.month - 1 + months, 12, 9999 * 12 + 11);
  const int year = index / 12, month = index % 12 + 1;

  return tl_date_new (year, month, MIN (from.day, days_in (year, month)));
}

TlDate
tl_date_first_of_month (TlDate date)
{
  return date - tl_date_split (date).day + 1;
}

TlDate
tl_date_at (TlDate start, double hours)
{
  return (TlDate)CLAMP (start + floor ((hours + MOMENT_HOURS) / TL_HOURS_PER_DAY), 1,
                        LAST_DAY_NUMBER);
}

TlDate
tl_date_ending_at (TlDate start, double hours)
{
  return tl_date_at (start, MAX (hours - 2 * MOMENT_HOURS, 0));
}

double
tl_date_months_to_hours (TlDate start, double months)
{
  const int whole = (int)floor (months);
  const TlDate from = tl_date_add_months (start, whole);
  const double rest =
      months > whole ? (months - whole) * (tl_date_add_months (start, whole + 1) - from) : 0;

  return (from - start + rest) * TL_HOURS_PER_DAY;
}

double
tl_date_hours_to_months (TlDate start, double hours)
{
  const TlDay first = tl_date_split (start), last = tl_date_split (tl_date_at (start, hours));
  int whole = (last.year - first.year) * 12 + last.month - first.month;

  if (tl_date_months_to_hours (start, whole) > hours)
    whole--;

  const double from = tl_date_months_to_hours (start, whole);
  return whole
         + (hours - from)
               / MAX (tl_date_months_to_hours (start, whole + 1) - from, TL_HOURS_PER_DAY);
}

char *
tl_date_format (TlDate date, TlDateStyle style)
{
  switch (style)
    {
    case TL_DATE_ISO:
      return format_with (date, "%Y-%m-%d");
    case TL_DATE_ISO_MONTH:
      return format_with (date, "%Y-%m");
    case TL_DATE_LONG:
      /* Translators: a strftime pattern, as in "14 March 2027". xgettext:no-c-format */
      return format_with (date, _ ("%-d %B %Y"));
    case TL_DATE_SHORT:
      /* Translators: a strftime pattern, as in "14 Mar 2027". xgettext:no-c-format */
      return format_with (date, _ ("%-d %b %Y"));
    case TL_DATE_DAY:
      /* Translators: a strftime pattern, as in "14 Mar". xgettext:no-c-format */
      return format_with (date, _ ("%-d %b"));
    case TL_DATE_MONTH:
      /* Translators: a strftime pattern, as in "Mar 2027". xgettext:no-c-format */
      return format_with (date, _ ("%b %Y"));
    }
  g_return_val_if_reached (NULL);
}

bool
tl_date_parse (const char *text, TlDate *date, GError **error)
{
  g_autofree char *bare = g_strstrip (g_strdup (text));
  bool ambiguous = false;
  TlDay day;

  /* Scripts often write a date as a timestamp at midnight. Compiling the pattern is dear, and every
   * estimate reads its prices' dates. */
  if (strchr (bare, ':') != NULL
      && g_regex_match_simple ("^\\d{4}-\\d\\d-\\d\\d[T ]00:00(:00(\\.0+)?)?(Z|\\+00:?00)?$", bare,
                               0, 0))
    bare[strlen ("YYYY-MM-DD")] = '\0';

  if (!read_parts (bare, &day, &ambiguous))
    return tl_fail (error, TL_ERROR_INVALID, _ ("This is not a date. Write it as 2027-03-14."));
  if (day.year < TL_FIRST_YEAR || day.year > TL_LAST_YEAR)
    return tl_fail (error, TL_ERROR_INVALID, _ ("Write the year in full, from %d to %d."),
                    TL_FIRST_YEAR, TL_LAST_YEAR);
  if (ambiguous)
    return tl_fail (error, TL_ERROR_INVALID,
                    _ ("“%s” could have the day or the month first. Write it as year-month-day."),
                    bare);
  if (tl_date_new (day.year, day.month, day.day) == TL_NO_DATE)
    return tl_fail (error, TL_ERROR_INVALID,
                    _ ("The calendar has no “%s”. Write a real day, as in 2027-03-14."), bare);
  *date = tl_date_new (day.year, day.month, day.day);
  return true;
}

int
tl_day_next_month (TlDay *day)
{
  const int days = days_in (day->year, day->month);

  day->year += day->month / 12;
  day->month = day->month % 12 + 1;
  return days;
}
