#include "tl-test.h"

static void
test_reads (void)
{
  static const char *const texts[] = { "2029-04-23",   " 2029/4/23 ",         "23.4.2029",
                                       "4/23/2029",    "23/4/2029",           "23 April 2029",
                                       "Apr 23, 2029", "2029-04-23T00:00:00Z" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      TlDate date;

      g_assert_true (tl_date_parse (texts[i], &date, NULL));
      assert_text (tl_date_format (date, TL_DATE_ISO), "2029-04-23");
    }
}

static void
test_refuses (void)
{
  static const char *const cases[][2] = { { "2029-02-29", "calendar has no" },
                                          { "2029-13-01", "calendar has no" },
                                          { "05/06/2029", "year-month-day" },
                                          { "23.4.29", "year in full" },
                                          { "soon", "not a date" },
                                          { "2029-04", "not a date" },
                                          { "", "not a date" } };
  g_autoptr (GError) error = NULL;
  TlDate date;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_false (tl_date_parse (cases[i][0], &date, &error));
      assert_refused (error, cases[i][1]);
    }
}

static void
test_months_agree_with_glib (void)
{
  for (int day = 28; day <= 31; day++)
    for (int months = 0; months <= TL_MAX_MONTHS; months++)
      {
        g_autoptr (GDateTime) from = g_date_time_new_utc (2027, 12, day, 0, 0, 0);
        g_autoptr (GDateTime) to = g_date_time_add_months (from, months);
        const TlDate start = tl_date_new (2027, 12, day);
        const double hours = (double)g_date_time_difference (to, from) / G_TIME_SPAN_HOUR;

        assert_close ((tl_date_add_months (start, months) - start) * 24.0, hours);
        assert_close (tl_date_months_to_hours (start, months), hours);
        assert_close (tl_date_hours_to_months (start, hours), months);
      }
  assert_close (tl_date_months_to_hours (tl_date_new (2029, 1, 1), 1.5), (31 + 14) * 24);
}

static void
test_days_agree_with_glib (void)
{
  for (guint32 number = 1; number <= 3652059; number += number > 720000 && number < 810000 ? 1 : 97)
    {
      g_autoptr (GDate) date = g_date_new_julian (number);
      const TlDay day = tl_date_split ((TlDate)number);

      g_assert_true (day.year == g_date_get_year (date) && day.month == (int)g_date_get_month (date)
                     && day.day == g_date_get_day (date));
      g_assert_cmpint (tl_date_new (day.year, day.month, day.day), ==, number);
      g_assert_cmpint (tl_date_new (day.year, day.month, day.day + 1) == TL_NO_DATE, ==,
                       g_date_is_last_of_month (date));
    }
}

static void
test_midnight_ends_the_day_before (void)
{
  const TlDate start = tl_date_new (2029, 1, 1);

  g_assert_cmpint (tl_date_at (start, 48), ==, start + 2);
  g_assert_cmpint (tl_date_ending_at (start, 48), ==, start + 1);
  g_assert_cmpint (tl_date_ending_at (start, 48.01), ==, start + 2);
  g_assert_cmpint (tl_date_ending_at (start, 0), ==, start);
}

int
main (int argc, char **argv)
{
  tl_test_init (&argc, &argv);
  g_test_add_func ("/date/reads", test_reads);
  g_test_add_func ("/date/refuses", test_refuses);
  g_test_add_func ("/date/months-agree-with-glib", test_months_agree_with_glib);
  g_test_add_func ("/date/days-agree-with-glib", test_days_agree_with_glib);
  g_test_add_func ("/date/midnight-ends-the-day-before", test_midnight_ends_the_day_before);
  return g_test_run ();
}
