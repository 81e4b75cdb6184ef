/* Derives what a widget shows from the document's estimate, off the main thread. The widget is
 * dimmed while what it shows is out of date. */
#pragma once

#include "analysis/tl-risk.h"
#include "app/document/tl-view.h"

typedef struct
{
  void *(*work) (const TlEstimate *estimate, const void *subject);
  GDestroyNotify free_result;
  void (*show) (GtkWidget *widget, void *result); /* the result lasts until the next is shown */
} TlDerivationClass;

/* Starts the work if the estimate or @subject is a new one, or a simulation that it has a @use for.
 * @subject must outlast the widget, and a widget has one @class. */
void tl_derivation_update (GtkWidget *widget, const TlDerivationClass *class, TlDocument *document,
                           const void *subject, TlSimulationUse use);

bool tl_derivation_is_working (GtkWidget *widget); /* for tests, which wait until none is */
bool tl_derivation_is_stale (GtkWidget *widget);
