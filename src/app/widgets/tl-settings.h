/* What the program remembers between runs, apart from plans. */
#pragma once

#include <gio/gio.h>

#include "export/tl-pages.h"

/* Ties a property to a key of the settings schema. Where that is not installed it does nothing. */
void tl_settings_bind (const char *key, GObject *object, const char *property);

void tl_settings_set_sheet (TlSheet sheet);
TlSheet tl_settings_get_sheet (void); /* that of the locale, until one is chosen */
