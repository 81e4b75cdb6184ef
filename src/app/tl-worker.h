/* Runs one function off the main thread. A result that comes within part of a frame is delivered
 * before tl_worker_submit() returns, so quick work never flickers and slow work never blocks. */
#pragma once

#include <gio/gio.h>

#include "base/tl-base.h"

typedef struct TlWorker TlWorker;

typedef struct
{
  void *(*work) (void *input, GCancellable *cancellable);
  GDestroyNotify free_input, free_result;
  void (*done) (void *owner, void *result); /* on the main thread; takes the result */
} TlWorkerClass;

TlWorker *tl_worker_new (const TlWorkerClass *class, void *owner);
/* Work that is under way is cancelled, and its result never delivered. */
void tl_worker_free (TlWorker *worker);

/* Takes @input, and supersedes anything submitted before. */
void tl_worker_submit (TlWorker *worker, void *input);

/* Cuts the work short, and delivers what it has by then. */
void tl_worker_stop (TlWorker *worker);
bool tl_worker_is_busy (const TlWorker *worker);
