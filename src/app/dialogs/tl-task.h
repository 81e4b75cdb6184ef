/* Long work with a progress bar and Cancel at the foot of the window. */
#pragma once

#include "app/shell/tl-window.h"
#include "base/tl-threads.h"

typedef struct
{
  /* Off the main thread.  */
  bool (*work) (void *data, const TlCatalogue *catalogue, TlProgress progress, GError **error);
  void (*done) (TlWindow *window,
                void *data); /* unless it failed, was cancelled, or the window is gone */
  GDestroyNotify free_data;
  const char *failure;  /* the heading of an error */
  bool outlasts_window; /* as writing a file should */
} TlTaskClass;

/* Takes @data. @window may be a dialog above it, which then shows the progress and any error. */
void tl_task_run (gpointer window, const TlTaskClass *class, const char *label, void *data);

/* For tests, which wait until there is none. */
bool tl_widget_is_task (GtkWidget *widget);
