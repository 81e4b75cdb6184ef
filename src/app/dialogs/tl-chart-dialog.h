/* Exports a chart, with a preview. */
#pragma once

#include "app/dialogs/tl-dialog.h"

#define TL_TYPE_CHART_DIALOG (tl_chart_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TlChartDialog, tl_chart_dialog, TL, CHART_DIALOG, TlDialog)

void tl_chart_dialog_show (GtkWindow *parent, TlDocument *document, const char *kind);
