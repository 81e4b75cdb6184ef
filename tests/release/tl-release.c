#include "tl-release.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

GHashTable *
tl_facts_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
add_fact (GHashTable *facts, const char *path, const char *type, const char *value)
{
  g_hash_table_add (facts, g_strdup (path));
  g_hash_table_add (facts, g_strjoin (" ", path, type, NULL));
  g_hash_table_add (facts, g_strjoin (" ", path, type, value, NULL));
}

static void
add_members (GHashTable *facts, const char *path, JsonObject *object)
{
  g_autoptr (GList) keys = json_object_get_members (object);

  add_fact (facts, path, "object", NULL);
  for (const GList *key = keys; key != NULL; key = key->next)
    {
      g_autofree char *inner = g_strconcat (path, path[0] != '\0' ? "." : "", key->data, NULL);

      tl_facts_add (facts, inner, json_object_get_member (object, key->data));
    }
}

static void
add_items (GHashTable *facts, const char *path, JsonArray *array)
{
  g_autofree char *any = g_strconcat (path, "[]", NULL);

  add_fact (facts, path, "array", NULL);
  for (guint i = 0; i < json_array_get_length (array); i++)
    {
      g_autofree char *numbered = g_strdup_printf ("%s.%u", path, i);

      tl_facts_add (facts, any, json_array_get_element (array, i));
      tl_facts_add (facts, numbered, json_array_get_element (array, i));
    }
}

void
tl_facts_add (GHashTable *facts, const char *path, JsonNode *node)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (JSON_NODE_HOLDS_OBJECT (node))
    add_members (facts, path, json_node_get_object (node));
  else if (JSON_NODE_HOLDS_ARRAY (node))
    add_items (facts, path, json_node_get_array (node));
  else if (JSON_NODE_HOLDS_NULL (node))
    add_fact (facts, path, "null", NULL);
  else if (json_node_get_value_type (node) == G_TYPE_STRING)
    add_fact (facts, path, "string", json_node_get_string (node));
  else if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    add_fact (facts, path, "boolean", json_node_get_boolean (node) ? "true" : "false");
  else
    add_fact (facts, path, "number",
              g_ascii_formatd (number, sizeof number, "%.12g", json_node_get_double (node)));
}

static GHashTable *
facts_of (const char *text)
{
  g_autoptr (JsonNode) root = text[0] == '{' ? json_from_string (text, NULL) : NULL;
  GHashTable *facts = tl_facts_new ();

  if (root != NULL)
    tl_facts_add (facts, "", root);
  return facts;
}

GHashTable *
tl_facts_read (const char *name)
{
  g_autofree char *path = tl_test_file (name, NULL), *text = tl_test_read (path);
  GHashTable *facts = facts_of (text);

  g_assert_cmpuint (g_hash_table_size (facts), >, 0);
  return facts;
}

/* A later release may stamp what it saves with its own version, calibration and total. */
static bool
is_stamp (const char *fact)
{
  return g_str_has_prefix (fact, "version number ")
         || g_str_has_prefix (fact, "saved_with.calibration string ")
         || g_str_has_prefix (fact, "saved_with.total number ");
}

void
tl_facts_assert_kept (GHashTable *old, GHashTable *facts, const char *context)
{
  g_autoptr (GList) lines = g_hash_table_get_keys (old);

  for (const GList *line = lines; line != NULL; line = line->next)
    if (!is_stamp (line->data))
      assert_fact (facts, (const char *)line->data, context);
}

char *
tl_release_read (const char *release, const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "release", release, name, NULL);

  return tl_test_read (path);
}

/* Adds the paths of all that is under @folder, each folder after what it holds. */
static GPtrArray *
list_files (const char *folder, GPtrArray *paths)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  if (paths == NULL)
    paths = g_ptr_array_new_with_free_func (g_free);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      char *path = g_build_filename (folder, name, NULL);

      g_ptr_array_add (list_files (path, paths), path);
    }
  return paths;
}

void
tl_release_enter (const char *release)
{
  g_autofree char *inputs = g_test_build_filename (G_TEST_DIST, "release", release, "inputs", NULL);
  g_autoptr (GPtrArray) paths = list_files (inputs, NULL);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *name = g_path_get_basename (paths->pdata[i]);
      g_autofree char *text = tl_test_read (paths->pdata[i]);

      g_free (tl_test_file (name, text));
    }
}

void
tl_release_leave (void)
{
  g_autoptr (GPtrArray) paths = list_files (tl_test_folder (), NULL);

  for (guint i = 0; i < paths->len; i++)
    g_assert_no_errno (g_remove (paths->pdata[i]));
}

static GSubprocess *
start (const char *words)
{
  const char *program = g_getenv ("TRAINLEDGER_CLI");
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                                 | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) arguments = NULL;

  g_assert_nonnull (program);

  g_autofree char *quoted = g_shell_quote (program), *line = g_strjoin (" ", quoted, words, NULL);

  g_assert_true (g_shell_parse_argv (line, NULL, &arguments, NULL));
  g_subprocess_launcher_set_cwd (launcher, tl_test_folder ());
  g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", tl_test_folder (), TRUE);

  GSubprocess *process =
      g_subprocess_launcher_spawnv (launcher, (const char *const *)arguments, &error);

  g_assert_no_error (error);
  return process;
}

GHashTable *
tl_release_run (const char *words, const char *input, char **complaint)
{
  g_autoptr (GSubprocess) process = start (words);
  g_autoptr (GError) error = NULL;
  g_autofree char *out = NULL, *err = NULL;

  g_subprocess_communicate_utf8 (process, input, NULL, &out, &err, &error);
  g_assert_no_error (error);
  if (complaint != NULL)
    *complaint = g_steal_pointer (&err);
  else if (err[0] != '\0')
    g_test_message ("%s", err);
  g_assert_true (g_subprocess_get_if_exited (process));

  g_autoptr (GPtrArray) paths = list_files (tl_test_folder (), NULL);
  const gsize folder_length = strlen (tl_test_folder ()) + 1;
  GHashTable *facts = facts_of (out);

  g_hash_table_add (facts, g_strdup_printf ("exit %d", g_subprocess_get_exit_status (process)));
  if (out[0] == '\0')
    g_hash_table_add (facts, g_strdup ("prints nothing"));
  for (guint i = 0; i < paths->len; i++)
    g_hash_table_add (facts,
                      g_strconcat ("file ", (const char *)paths->pdata[i] + folder_length, NULL));
  return facts;
}
