/* Sharing out independent work, and giving up work that nobody waits for. */
#pragma once

#include "base/tl-base.h"

/* Whether the thread's current GCancellable is cancelled. Long computations ask now and then and
 * cut their result short, so whoever pushed it decides what that result is worth. */
bool tl_is_cancelled (void);

typedef void (*TlProgressFunc) (double share_done, void *data);

/* Calls @work once for each index below @count, in any order, on up to @threads threads (0 for one
 * on each processor), the caller's included. Once cancelled it starts no more. */
void tl_parallel_for (guint count, guint threads, void (*work) (guint index, void *data),
                      void *data);
