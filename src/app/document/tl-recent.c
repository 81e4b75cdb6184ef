#include "app/document/tl-recent.h"

#define MOST_RECENT 8

static char *
get_list_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "trainledger", "recent-plans", NULL);
}

GStrv
tl_recent_list (void)
{
  g_autofree char *list_path = get_list_path ();
  g_autofree char *text = NULL;
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_auto (GStrv) uris =
      g_file_get_contents (list_path, &text, NULL, NULL) ? g_uri_list_extract_uris (text) : NULL;

  for (guint i = 0; uris != NULL && uris[i] != NULL && i < MOST_RECENT; i++)
    {
      g_autofree char *path = g_filename_from_uri (uris[i], NULL, NULL);

      if (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_strv_builder_add (paths, path);
    }
  return g_strv_builder_end (paths);
}

void
tl_recent_add (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *list_path = get_list_path ();
  g_autofree char *folder = g_path_get_dirname (list_path);
  g_auto (GStrv) earlier = tl_recent_list ();
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i == 0 || earlier[i - 1] != NULL; i++)
    if (i == 0 || !g_str_equal (earlier[i - 1], absolute))
      {
        g_autofree char *uri = g_filename_to_uri (i == 0 ? absolute : earlier[i - 1], NULL, NULL);

        g_string_append_printf (text, "%s\r\n", uri);
      }

  /* The list is a convenience; failing to keep it is not worth a message. */
  if (g_mkdir_with_parents (folder, 0700) == 0)
    g_file_set_contents_full (list_path, text->str, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}
