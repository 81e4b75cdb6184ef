/* Sharing out independent work, and giving up work that nobody waits for. */
#pragma once

#include <gio/gio.h>

#include "base/tl-base.h"

/* How long work learns that nobody waits for it, and tells how far it is. Either may be NULL. Work
 * that is cancelled cuts its result short, and whoever cancelled it decides what that is worth. */
typedef struct
{
  GCancellable *cancellable;
  void (*report) (double share_done, void *data); /* from any thread, one at a time */
  void *data;
} TlProgress;

void tl_progress_report (TlProgress progress, double share_done);

/* Calls @work once for each index below @count, in any order, on up to @threads threads (0 for one
 * on each processor), the caller's included. Once cancelled it starts no more. */
void tl_parallel_for (guint count, guint threads, void (*work) (guint index, void *data),
                      void *data, GCancellable *cancellable);
