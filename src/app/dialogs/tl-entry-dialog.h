/* Edits one offer or accelerator of the personal catalogue. */
#pragma once

#include "app/dialogs/tl-dialog.h"

#define TL_TYPE_ENTRY_DIALOG (tl_entry_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TlEntryDialog, tl_entry_dialog, TL, ENTRY_DIALOG, TlDialog)

/* @entry, a record of @schema, is NULL for a new one. */
void tl_entry_dialog_show (TlDialog *parent, const TlSchema *schema, const void *entry);
