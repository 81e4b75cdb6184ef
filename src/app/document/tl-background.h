/* Does one job at a time off the main thread. One that takes only part of a frame is delivered
 * before tl_background_submit() returns, so quick work never flickers and slow work never blocks.
 */
#pragma once

#include <gio/gio.h>

#include "base/tl-base.h"

typedef struct TlBackground TlBackground;

/* A job is a struct that holds what to do, and then the result. */
typedef struct
{
  void (*work) (void *job, GCancellable *cancellable);
  void (*done) (void *owner, void *job); /* on the main thread; takes from the job what it keeps */
  GDestroyNotify free_job;               /* on either thread */
} TlBackgroundClass;

TlBackground *tl_background_new (const TlBackgroundClass *class, void *owner);
/* Work that is under way is cancelled, and never delivered. */
void tl_background_free (TlBackground *background);

/* Takes @job, and supersedes anything submitted before. */
void tl_background_submit (TlBackground *background, void *job);

/* Cuts the work short, and delivers what it has by then. */
void tl_background_stop (TlBackground *background);
bool tl_background_is_busy (const TlBackground *background);
