/* The pane beside the wizard: the chosen strategy's total, as it follows every keystroke. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_SUMMARY (tl_summary_get_type ())
G_DECLARE_FINAL_TYPE (TlSummary, tl_summary, TL, SUMMARY, AdwBin)

/* Shows a button for "win.choose-recommended" if the recommended strategy is not the chosen one. */
void tl_summary_update_switch_button (GtkButton *button, const TlEstimate *estimate);
