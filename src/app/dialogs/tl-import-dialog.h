/* Previews what was read from a file, asks what is open, and applies it. */
#pragma once

#include "app/dialogs/tl-dialog.h"
#include "import/tl-import.h"

#define TL_TYPE_IMPORT_DIALOG (tl_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TlImportDialog, tl_import_dialog, TL, IMPORT_DIALOG, TlDialog)

/* Takes @import, which was read from @path with @options. */
void tl_import_dialog_show (TlWindow *window, const char *path, const TlImportOptions *options,
                            TlImport *import);
