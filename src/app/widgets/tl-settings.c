#include "app/widgets/tl-settings.h"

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

static GSettings *
get_settings (void)
{
  static GSettings *settings;

  if (settings == NULL)
    settings = open_settings ();
  return settings;
}

void
tl_settings_bind (const char *key, GObject *object, const char *property)
{
  /* Each window keeps its own size, and the last one changed is remembered. */
  if (get_settings () != NULL)
    g_settings_bind (get_settings (), key, object, property,
                     G_SETTINGS_BIND_GET | G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_SET
                         | G_SETTINGS_BIND_NO_SENSITIVITY);
}

void
tl_settings_set_sheet (TlSheet sheet)
{
  if (get_settings () != NULL)
    g_settings_set_string (get_settings (), "paper", tl_sheets[sheet].key);
}

TlSheet
tl_settings_get_sheet (void)
{
  g_autofree char *key =
      get_settings () != NULL ? g_settings_get_string (get_settings (), "paper") : NULL;

  for (TlSheet sheet = 0; tl_sheets[sheet].key != NULL; sheet++)
    if (g_strcmp0 (key, tl_sheets[sheet].key) == 0)
      return sheet;
  return tl_sheet_get_usual ();
}
