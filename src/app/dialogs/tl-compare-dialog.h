/* The open plan beside others that are read from files. */
#pragma once

#include "app/dialogs/tl-dialog.h"

#define TL_TYPE_COMPARE_DIALOG (tl_compare_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TlCompareDialog, tl_compare_dialog, TL, COMPARE_DIALOG, TlDialog)
