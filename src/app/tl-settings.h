/* What the program remembers between runs, apart from plans. */
#pragma once

#include <gio/gio.h>

#include "export/tl-pages.h"

/* Ties a property to a key of the settings schema. Where that is not installed it does nothing. */
void tl_remember (const char *key, gpointer object, const char *property);

void tl_remember_sheet (TlSheet sheet);
TlSheet tl_recall_sheet (void); /* that of the locale, until one is chosen */
