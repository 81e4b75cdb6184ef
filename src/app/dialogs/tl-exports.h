/* Writing files and printing, off the main thread. Each asks where to. */
#pragma once

#include "app/shell/tl-window.h"
#include "charts/tl-charts.h"
#include "export/tl-chart-export.h"
#include "export/tl-report-export.h"

/* Of the open plan. With no @kind it is every chart, into a new folder. A @dialog is closed once
 * the place is chosen. */
void tl_exports_ask_for_chart (GtkWindow *dialog, const TlChartKind *kind, TlFormat format,
                               const TlChartStyle *style);

/* Of the open plan, and any @others (TlPlan) beside it. @from is the window or a dialog. */
void tl_exports_ask_for_report (GtkWindow *from, const GPtrArray *others, TlReportFormat format,
                                TlSheet sheet);

void tl_exports_print (TlWindow *window, TlSheet sheet);
GtkPrintOperation *tl_exports_new_print_operation (const TlPages *pages, TlSheet sheet);

/* The open plan, then any @others. */
GPtrArray *tl_document_list_plans (TlDocument *document, const GPtrArray *others);

/* Puts the picture on the clipboard, and says so. */
bool tl_widget_copy_chart (gpointer widget, const TlChart *chart, const TlChartStyle *style);
