/* Drives the built program as a script would, and turns what it prints or saves into facts.
 *
 * Facts are a set of lines. A JSON value gives “PATH”, “PATH TYPE” and, unless it is null, a list
 * or an object, “PATH TYPE VALUE”. An item of a list is both “runs.0” and “runs[]”. Tests ask only
 * that recorded facts still hold, so a later release is free to add others. */
#pragma once

#include "tl-test.h"

#define TL_FIRST_RELEASE "0.1.0"

/* The test goes on, so that all that broke is listed. @context says where the facts came from. */
#define assert_fact(facts, fact, context) \
  G_STMT_START \
  { \
    if (!g_hash_table_contains (facts, fact)) \
      { \
        g_test_message ("%s: “%s” no longer holds", context, fact); \
        g_test_fail (); \
      } \
  } \
  G_STMT_END

GHashTable *tl_facts_new (void);
void tl_facts_add (GHashTable *facts, const char *path, JsonNode *node);
/* Of a JSON file in the test's folder. */
GHashTable *tl_facts_read (const char *name);
void tl_facts_assert_kept (GHashTable *old, GHashTable *facts, const char *context);

/* The text of a file that was recorded from a release. */
char *tl_release_read (const char *release, const char *name);

/* Copies the release's inputs into the test's folder, which is also the program's data folder. */
void tl_release_enter (const char *release);
/* Empties it, folders and all. */
void tl_release_leave (void);

/* Runs the program there, with @words split as a shell would and @input, or nothing, to read. The
 * facts are those of any JSON that it prints, “exit STATUS”, “prints nothing” if so, and “file
 * NAME” for all that the folder then holds. Without @complaint, standard error goes to the log. */
GHashTable *tl_release_run (const char *words, const char *input, char **complaint);
