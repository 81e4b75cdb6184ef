/* Every --set path and choice word of format 1, and a plan that holds every key.
 *
 * In settings.txt, “$ PLAN” names an input, and the lines that follow are all set on it at once.
 * Each is “PATH TYPE VALUE”, which the saved plan must then show. The type “left-out” marks a
 * default or an empty value, set over another; “unseen” marks what saving writes anew. */

#include "tl-release.h"

static void
check_setting (GHashTable *saved, const char *line)
{
  g_auto (GStrv) parts = g_strsplit (line, " ", 3);
  const char *path = parts[0], *type = parts[1], *value = parts[2];

  if (g_str_equal (type, "left-out"))
    {
      g_autofree char *spelt_out = g_strjoin (" ", path, "string", value, NULL);

      if (g_hash_table_contains (saved, path)
          && (value == NULL || !g_hash_table_contains (saved, spelt_out)))
        g_test_fail_printf ("--set: “%s” no longer holds", line);
    }
  else if (g_str_equal (type, "object") || g_str_equal (type, "array"))
    {
      g_autoptr (JsonNode) node = json_from_string (value, NULL);
      g_autoptr (GHashTable) wanted = tl_facts_new ();

      tl_facts_add (wanted, path, node);
      tl_facts_assert_kept (wanted, saved, "--set");
    }
  else if (!g_str_equal (type, "unseen"))
    assert_fact (saved, line, "--set");
}

static void
check_block (const char *block)
{
  g_auto (GStrv) lines = g_strsplit (block, "\n", -1);
  const char *plan = lines[0] + strlen ("$ ");
  g_autoptr (GString) words = g_string_new (NULL);

  g_string_printf (words, "track %s --save", plan);
  for (char **line = lines + 1; *line != NULL; line++)
    {
      g_auto (GStrv) parts = g_strsplit (*line, " ", 3);
      g_autofree char *value = g_shell_quote (parts[2] != NULL ? parts[2] : "");

      g_string_append_printf (words, " --set %s=%s", parts[0], value);
    }
  tl_release_enter (TL_FIRST_RELEASE);

  g_autoptr (GHashTable) facts = tl_release_run (words->str, NULL, NULL);
  g_autoptr (GHashTable) saved = tl_facts_read (plan);

  assert_fact (facts, "exit 0", lines[0]);
  for (char **line = lines + 1; *line != NULL && g_hash_table_contains (facts, "exit 0"); line++)
    check_setting (saved, *line);
  tl_release_leave ();
}

static void
test_paths (void)
{
  g_autofree char *text = g_strchomp (tl_release_read (TL_FIRST_RELEASE, "settings.txt"));
  g_auto (GStrv) blocks = g_strsplit (text, "\n\n", -1);

  g_assert_nonnull (blocks[0]);
  for (char **block = blocks; *block != NULL; block++)
    check_block (*block);
}

/* Saving keeps unknown keys too, so only the lack of a warning shows that all were understood. */
static void
test_every_key (void)
{
  tl_release_enter (TL_FIRST_RELEASE);

  g_autoptr (GHashTable) old = tl_facts_read ("every-key.json");
  g_autoptr (GHashTable) opened = tl_release_run ("estimate every-key.json --json", NULL, NULL);
  g_autoptr (GHashTable) saving = tl_release_run ("track every-key.json --save", NULL, NULL);
  g_autoptr (GHashTable) saved = tl_facts_read ("every-key.json");

  assert_fact (opened, "warnings array", "opening");
  g_assert_false (g_hash_table_contains (opened, "warnings[].code string unknown-key"));
  assert_fact (saving, "exit 0", "saving");
  tl_facts_assert_kept (old, saved, "saving");
  tl_release_leave ();
}

static void
test_missing_version (void)
{
  g_autofree char *text = tl_release_read (TL_FIRST_RELEASE, "inputs/every-key.json");
  g_autoptr (GString) without = g_string_new (text);

  g_assert_cmpuint (g_string_replace (without, "\"version\": 1,", "", 0), ==, 1);

  g_autoptr (GHashTable) stated = tl_release_run ("prices - --apply", text, NULL);
  g_autoptr (GHashTable) missing = tl_release_run ("prices - --apply", without->str, NULL);

  assert_fact (stated, "version number", "with a version");
  tl_facts_assert_kept (stated, missing, "without a version");
  tl_facts_assert_kept (missing, stated, "with a version");
}

int
main (int argc, char **argv)
{
  tl_test_init (&argc, &argv);
  g_test_add_func ("/release/settings/paths", test_paths);
  g_test_add_func ("/release/settings/every-key", test_every_key);
  g_test_add_func ("/release/settings/missing-version", test_missing_version);
  return g_test_run ();
}
