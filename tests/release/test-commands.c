/* Commands, flags, names, exit statuses and JSON keys, as each release answered them.
 *
 * In a file under commands/, “$ WORDS” runs the program, perhaps with “ < FILE”, and the lines that
 * follow are facts of that run. A key that an earlier run of the file holds is not listed again. */

#include "tl-release.h"

static GHashTable *
run (const char *line)
{
  g_auto (GStrv) sides = g_strsplit (line, " < ", 2);
  g_autofree char *path = sides[1] != NULL ? tl_test_file (sides[1], NULL) : NULL;
  g_autofree char *input = path != NULL ? tl_test_read (path) : NULL;

  return tl_release_run (sides[0] + strlen ("$"), input, NULL);
}

static void
replay (const char *release, const char *command)
{
  g_autofree char *name = g_strdup_printf ("commands/%s.txt", command);
  g_autofree char *text = g_strchomp (tl_release_read (release, name));
  g_auto (GStrv) blocks = g_strsplit (text, "\n\n", -1);

  g_assert_nonnull (blocks[0]);
  tl_release_enter (release);
  for (char **block = blocks; *block != NULL; block++)
    {
      g_auto (GStrv) lines = g_strsplit (*block, "\n", -1);

      g_assert_true (g_str_has_prefix (lines[0], "$"));

      g_autoptr (GHashTable) facts = run (lines[0]);

      for (char **fact = lines + 1; *fact != NULL; fact++)
        assert_fact (facts, *fact, lines[0]);
    }
  tl_release_leave ();
}

static void
test_first_release (const void *command)
{
  replay (TL_FIRST_RELEASE, command);
}

int
main (int argc, char **argv)
{
  static const char *const commands[] = { "advise",   "chart",  "check",  "estimate", "import",
                                          "new",      "offers", "prices", "report",   "schema",
                                          "simulate", "solve",  "track",  "usage" };

  tl_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *path = g_strconcat ("/release/commands/", commands[i], NULL);

      g_test_add_data_func (path, commands[i], test_first_release);
    }
  return g_test_run ();
}
