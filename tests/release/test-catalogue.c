/* A personal catalogue with every key, as the first release saved it. */

#include <glib/gstdio.h>

#include "tl-release.h"

#define CATALOGUE "trainledger/catalogue.json"

static void
install (const char *text)
{
  g_autofree char *folder = tl_test_file ("trainledger", NULL);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_free (tl_test_file (CATALOGUE, text));
}

static char *
enter (void)
{
  char *text = tl_release_read (TL_FIRST_RELEASE, "inputs/catalogue.json");

  tl_release_enter (TL_FIRST_RELEASE);
  install (text);
  return text;
}

/* A plan takes the accelerator and the offer's prices, with their sources, as it did then. */
static void
test_use (void)
{
  g_autofree char *text = enter ();
  g_autoptr (GHashTable) wanted = tl_facts_read ("own-offer-priced.json");
  g_autoptr (GHashTable) priced = tl_release_run ("prices own-offer.json --apply", NULL, NULL);
  g_autoptr (GHashTable) ranked =
      tl_release_run ("offers bare.json --provider Heron --json", NULL, NULL);

  tl_facts_assert_kept (wanted, priced, "prices");
  assert_fact (ranked, "offers[].instance string wader-4", "offers");
  tl_release_leave ();
}

static void
test_saving (void)
{
  static const struct
  {
    const char *words;
    bool has_quote;
  } steps[] = { { "import quotes.csv --save --skip-bad-rows", true }, { "prices --undo", false } };
  g_autofree char *text = enter ();
  g_autoptr (GHashTable) old = tl_facts_read (CATALOGUE);

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (GHashTable) facts = tl_release_run (steps[i].words, NULL, NULL);
      g_autoptr (GHashTable) saved = tl_facts_read (CATALOGUE);

      assert_fact (facts, "exit 0", steps[i].words);
      g_assert_cmpint (g_hash_table_contains (saved, "offers[].provider string Plover"), ==,
                       steps[i].has_quote);
      tl_facts_assert_kept (old, saved, steps[i].words);
    }
  tl_release_leave ();
}

/* Spoils in turn each single value under @object, which is part of @root. */
static guint
spoil_values (JsonNode *root, JsonObject *object)
{
  g_autoptr (GList) keys = json_object_get_members (object);
  guint count = 0;

  for (const GList *key = keys; key != NULL; key = key->next)
    {
      JsonNode *node = json_object_get_member (object, key->data);

      if (!JSON_NODE_HOLDS_VALUE (node))
        {
          count += spoil_values (root,
                                 JSON_NODE_HOLDS_ARRAY (node)
                                     ? json_array_get_object_element (json_node_get_array (node), 0)
                                     : json_node_get_object (node));
          continue;
        }

      g_autofree char *name = g_strdup (key->data), *complaint = NULL;
      JsonNode *sound = json_node_copy (node);

      json_object_set_array_member (object, name, json_array_new ());

      g_autofree char *text = json_to_string (root, FALSE);

      install (text);
      g_hash_table_unref (tl_release_run ("offers bare.json --provider Heron", NULL, &complaint));
      assert_contains (complaint, name);
      json_object_set_member (object, name, sound);
      count++;
    }
  return count;
}

/* Saving keeps even the keys that it does not know, and no command shows a note or a release date.
 * What shows that a key is still read is the complaint about a list in its place. */
static void
test_every_key_is_read (void)
{
  g_autofree char *text = enter ();
  g_autoptr (JsonNode) root = json_from_string (text, NULL);

  g_assert_cmpuint (spoil_values (root, json_node_get_object (root)), ==, 44);
  tl_release_leave ();
}

int
main (int argc, char **argv)
{
  tl_test_init (&argc, &argv);
  g_test_add_func ("/release/catalogue/use", test_use);
  g_test_add_func ("/release/catalogue/saving", test_saving);
  g_test_add_func ("/release/catalogue/every-key-is-read", test_every_key_is_read);
  return g_test_run ();
}
