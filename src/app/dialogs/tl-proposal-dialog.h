/* Chooses the proposal's sections and paper, then exports or prints it. */
#pragma once

#include "app/dialogs/tl-dialog.h"

#define TL_TYPE_PROPOSAL_DIALOG (tl_proposal_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TlProposalDialog, tl_proposal_dialog, TL, PROPOSAL_DIALOG, TlDialog)
