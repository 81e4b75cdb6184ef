#include "base/tl-table.h"
#include "tl-test.h"

#define MARK "\ufeff"

static void
add_row (TlTable *table, const char *name, const char *shown, double number)
{
  if (tl_table_count_columns (table) > 0) /* a new table has its first row, still empty */
    tl_table_add_row (table);
  tl_table_add_text (table, name);
  tl_table_take_number (table, g_strdup (shown), number);
}

static void
test_csv_has_no_formulas (void)
{
  static const char *const cases[][2] = {
    { "=SUM(A1)", "\"'=SUM(A1)\"" },
    { "+1", "\"'+1\"" },
    { "-x", "\"'-x\"" },
    { "@x", "\"'@x\"" },
    { "\t=1", "\"'\t=1\"" },
    { "a=b", "a=b" },
    { "a,b", "\"a,b\"" },
    { "a;=1", "\"a;=1\"" },
    { "5\" disk", "\"5\"\" disk\"" },
    { "a\nb", "\"a\nb\"" },
    { "", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TlTable) table = tl_table_new ();
      g_autofree char *wanted = g_strconcat (MARK, cases[i][1], ",-1234.5678\r\n", NULL);

      add_row (table, cases[i][0], "−$1,235", -1234.5678);
      assert_text (tl_table_to_csv (table), wanted);
    }
}

static void
test_text_lines_up (void)
{
  g_autoptr (TlTable) table = tl_table_new ();

  add_row (table, "Run", "Cost", NAN);
  add_row (table, "訓練", "$5", 5);
  add_row (table, "a\n\033b", "$1,000", 1000);
  assert_text (tl_table_to_text (table), "Run     Cost\n"
                                         "訓練      $5\n"
                                         "a  b  $1,000\n");
}

int
main (int argc, char **argv)
{
  tl_test_init (&argc, &argv);
  g_test_add_func ("/table/csv-has-no-formulas", test_csv_has_no_formulas);
  g_test_add_func ("/table/text-lines-up", test_text_lines_up);
  return g_test_run ();
}
