#include "tl-test.h"

static double
read_number (const char *text, bool on_screen)
{
  double value;

  g_assert_true (
      tl_quantity_parse (text, TL_UNIT_MONEY, (TlNotation){ "EUR", on_screen }, &value, NULL));
  return value;
}

static void
assert_shown_quantities_read_back (void)
{
  static const double values[] = { 0,    0.004,    0.125,   1,   1.234, 12.5,
                                   1234, 98765.25, 1.234e6, 7e9, -0.2 };
  static const char *const currencies[] = { "USD", "EUR", "CHF", "CAD" };

  for (TlUnit unit = 0; unit <= TL_UNIT_MONEY_PER_YEAR; unit++)
    for (guint i = 0; i < G_N_ELEMENTS (values); i++)
      for (guint c = 0; c < G_N_ELEMENTS (currencies); c++)
        {
          g_autofree char *text = tl_quantity_format (values[i], unit, currencies[c]);
          g_autoptr (GError) error = NULL;
          double value = NAN;

          tl_quantity_parse (text, unit, (TlNotation){ currencies[c], true }, &value, &error);
          g_assert_no_error (error);
          assert_close (value, values[i]);
        }
}

static void
test_english_reads_what_it_shows (void)
{
  tl_test_speak_english ();
  assert_shown_quantities_read_back ();
}

static void
test_german_reads_what_it_shows (void)
{
  if (tl_test_speak_german ())
    assert_shown_quantities_read_back ();
}

static void
test_german_on_screen_only (void)
{
  TlDate date;

  if (!tl_test_speak_german ())
    return;
  assert_close (read_number ("2,400", true), 2.4);
  assert_close (read_number ("2.400 €", true), 2400);
  assert_close (read_number ("1,5 Mio.", true), 1.5e6);
  assert_close (read_number ("2,400", false), 2400);
  assert_close (read_number ("2.400", false), 2.4);
  assert_text (tl_format_fixed (98765.4, 2), "98.765,40");
  assert_text (tl_format_money (4.5, "EUR"), "4,50\u00a0€");
  assert_text (tl_format_plain (1234.5), "1234.5");
  g_assert_true (tl_date_parse ("9. März 2029", &date, NULL));
  assert_text (tl_date_format (date, TL_DATE_ISO), "2029-03-09");
}

static void
test_plan_crosses_locales (void)
{
  g_autoptr (TlPlan) plan =
      tl_test_plan ("name=Größe; cloud.spot_per_gpu_hour=1.125; runs.0.gpu_hours=1234.5");
  g_autofree char *path = tl_test_file ("plan.json", NULL);

  if (!tl_test_speak_german ())
    return;
  g_assert_true (tl_plan_save (plan, path, NULL));
  tl_test_assert_survives_saving (plan);
  tl_test_speak_english ();

  g_autoptr (TlPlan) again = tl_plan_load (path, tl_catalogue_get_builtin (), NULL);
  g_autofree char *english = tl_plan_print (plan);

  g_assert_nonnull (again);
  g_assert_true (tl_record_equal (plan, again));
  assert_text (tl_test_read (path), english);
}

int
main (int argc, char **argv)
{
  tl_test_init (&argc, &argv);
  g_test_add_func ("/locale/english-reads-what-it-shows", test_english_reads_what_it_shows);
  g_test_add_func ("/locale/german-reads-what-it-shows", test_german_reads_what_it_shows);
  g_test_add_func ("/locale/german-on-screen-only", test_german_on_screen_only);
  g_test_add_func ("/locale/plan-crosses-locales", test_plan_crosses_locales);
  return g_test_run ();
}
