#include "app/tl-settings.h"

#include "config.h"

/* Under a prefix of the user's own, GLib does not find the schema by itself. */
static GSettings *
open_settings (void)
{
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchemaSource) own =
      g_settings_schema_source_new_from_directory (SCHEMADIR, system, FALSE, NULL);
  g_autoptr (GSettingsSchema) schema =
      own != NULL || system != NULL
          ? g_settings_schema_source_lookup (own != NULL ? own : system, APP_ID, TRUE)
          : NULL;

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : NULL;
}

void
tl_remember (const char *key, gpointer object, const char *property)
{
  static GSettings *settings;

  if (settings == NULL)
    settings = open_settings ();
  /* Each window keeps its own size, and the last one changed is remembered. */
  if (settings != NULL)
    g_settings_bind (settings, key, object, property,
                     G_SETTINGS_BIND_GET | G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_SET
                         | G_SETTINGS_BIND_NO_SENSITIVITY);
}
