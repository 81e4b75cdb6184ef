/* What the program remembers between runs, apart from plans. */
#pragma once

#include <gio/gio.h>

/* Ties a property to a key of the settings schema. Where that is not installed it does nothing. */
void tl_remember (const char *key, gpointer object, const char *property);
