/* The catalogue's offers, to search and to copy into the plan. */
#pragma once

#include "app/dialogs/tl-dialog.h"

#define TL_TYPE_OFFER_DIALOG (tl_offer_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TlOfferDialog, tl_offer_dialog, TL, OFFER_DIALOG, TlDialog)

/* The offer replaces the supplier at index @cloud, or with TL_NO_SUPPLY is added. */
void tl_offer_dialog_show (GtkWindow *parent, TlDocument *document, int cloud);
