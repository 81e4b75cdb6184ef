/* Keeps a view up with the document's estimate, where that takes work off the main thread. The view
 * is dimmed while what it shows is out of date. */
#pragma once

#include "analysis/tl-risk.h"
#include "app/document/tl-document.h"
#include <gtk/gtk.h>

typedef struct
{
  void *(*work) (const TlEstimate *estimate, const void *subject);
  GDestroyNotify free_result;
  void (*show) (void *view, void *result); /* on the main thread; takes the result */
} TlDerivationClass;

/* Starts the work if the estimate or @subject is a new one, or a simulation that it has a @use for.
 * @subject must outlast the view. */
void tl_derivation_update (gpointer view, const TlDerivationClass *class, TlDocument *document,
                           const void *subject, TlSimulationUse use);

bool tl_derivation_is_working (GtkWidget *view); /* for tests, which wait until none is */
bool tl_derivation_is_stale (gpointer view);
