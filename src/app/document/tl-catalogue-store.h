/* The way to the personal catalogue, shared by every document. After each change it emits "changed"
 * with the new whole catalogue. */
#pragma once

#include <glib-object.h>

#include "import/tl-import.h"

#define TL_TYPE_CATALOGUE_STORE (tl_catalogue_store_get_type ())
G_DECLARE_FINAL_TYPE (TlCatalogueStore, tl_catalogue_store, TL, CATALOGUE_STORE, GObject)

/* As the file is now: with the built-in entries, or only the user's own. */
TlCatalogue *tl_catalogue_store_read (TlCatalogueStore *self);
TlCatalogue *tl_catalogue_store_read_own (TlCatalogueStore *self, GError **error);

/* Puts @next in place of @entry, both offers or both accelerators. One of them may be NULL. */
bool tl_catalogue_store_replace (TlCatalogueStore *self, const void *entry, const void *next,
                                 GError **error);
bool tl_catalogue_store_import (TlCatalogueStore *self, const TlImport *prices,
                                const TlImportOptions *options, GError **error);
bool tl_catalogue_store_undo (TlCatalogueStore *self, GError **error);
