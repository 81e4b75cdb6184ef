#include "import/tl-import.h"

#include "base/tl-file.h"
#include "import/tl-model-config.h"

#define LONGEST_NAME 80

/* The name in the file, else the file's own, else for a plain config.json its folder's. */
static char *
name_model (JsonObject *config, const char *path)
{
  JsonNode *stated = json_object_get_member (config, "_name_or_path");
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  g_autofree char *name = g_filename_display_basename (
      stated != NULL && tl_json_is_string (stated) && strlen (json_node_get_string (stated)) > 2
          ? json_node_get_string (stated)
      : g_str_has_suffix (absolute, "/config.json") ? folder
                                                    : absolute);

  if (g_str_equal (name, "-"))
    return g_strdup (_ ("Imported model"));
  if (g_str_has_suffix (name, ".json"))
    *strrchr (name, '.') = '\0';
  return g_strstrip (g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), LONGEST_NAME)));
}

static bool
recognise (TlImport *import, const char *path, GError **error)
{
  g_autoptr (GBytes) contents = tl_file_read (path, error);
  g_autofree char *text = contents != NULL ? tl_file_decode (contents, error) : NULL;
  const bool is_json = text != NULL && (strchr (text, '{') != NULL || text[0] == '\0');
  g_autoptr (JsonNode) root = is_json ? tl_json_parse (text, NULL, error) : NULL;

  if (text == NULL || (is_json && root == NULL))
    return false;
  if (root != NULL && tl_is_model_config (root))
    {
      import->kind = TL_IMPORT_MODEL;
      import->model.name = name_model (json_node_get_object (root), path);
      return tl_model_config_read (root, &import->model, error);
    }
  import->kind = TL_IMPORT_PLAN;
  return (root != NULL && strstr (text, TL_PLAN_FORMAT) != NULL)
         || tl_fail (
             error, TL_ERROR_INVALID,
             _ ("This file is of no kind that can be imported. Give a Hugging Face config.json."));
}

TlImport *
tl_import_read (const char *path, GError **error)
{
  g_autoptr (TlImport) import = g_new0 (TlImport, 1);

  tl_record_init (&tl_model_schema, &import->model);
  if (recognise (import, path, error))
    return g_steal_pointer (&import);
  tl_file_prefix_error (error, path);
  return NULL;
}

void
tl_import_free (TlImport *import)
{
  tl_record_clear (&tl_model_schema, &import->model);
  g_free (import);
}
