/* Lists the user's own offers and accelerators, to search, edit and remove. */
#pragma once

#include "app/dialogs/tl-dialog.h"

#define TL_TYPE_CATALOGUE_DIALOG (tl_catalogue_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TlCatalogueDialog, tl_catalogue_dialog, TL, CATALOGUE_DIALOG, TlDialog)
