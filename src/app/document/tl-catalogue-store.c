#include "app/document/tl-catalogue-store.h"

#include "catalogue/tl-personal.h"

struct _TlCatalogueStore
{
  GObject parent_instance;
};

G_DEFINE_FINAL_TYPE (TlCatalogueStore, tl_catalogue_store, G_TYPE_OBJECT)

static guint changed_signal;

static bool
announce (TlCatalogueStore *self)
{
  g_autoptr (TlCatalogue) catalogue = tl_catalogue_store_read (self);

  g_signal_emit (self, changed_signal, 0, catalogue);
  return true;
}

static void
tl_catalogue_store_class_init (TlCatalogueStoreClass *class)
{
  changed_signal = g_signal_new ("changed", TL_TYPE_CATALOGUE_STORE, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
tl_catalogue_store_init (TlCatalogueStore *self)
{
}

TlCatalogue *
tl_catalogue_store_read (TlCatalogueStore *self)
{
  return tl_personal_open_catalogue ();
}

TlCatalogue *
tl_catalogue_store_read_own (TlCatalogueStore *self, GError **error)
{
  return tl_personal_load (error);
}

bool
tl_catalogue_store_replace (TlCatalogueStore *self, const void *entry, const void *next,
                            GError **error)
{
  const TlSchema *schema = tl_record_get_schema (entry != NULL ? entry : next);

  return tl_personal_replace (schema, entry, next, error) && announce (self);
}

bool
tl_catalogue_store_import (TlCatalogueStore *self, const TlImport *prices,
                           const TlImportOptions *options, GError **error)
{
  return tl_import_save_prices (prices, options, error) && announce (self);
}

bool
tl_catalogue_store_undo (TlCatalogueStore *self, GError **error)
{
  return tl_personal_undo (error) && announce (self);
}
