/* Runs one function off the main thread. A result that comes within part of a frame is delivered
 * before tl_background_submit() returns, so quick work never flickers and slow work never blocks.
 */
#pragma once

#include <gio/gio.h>

#include "base/tl-base.h"

typedef struct TlBackground TlBackground;

typedef struct
{
  void *(*work) (void *input, GCancellable *cancellable);
  GDestroyNotify free_input, free_result;
  void (*done) (void *owner, void *result); /* on the main thread; takes the result */
} TlBackgroundClass;

TlBackground *tl_background_new (const TlBackgroundClass *class, void *owner);
/* Work that is under way is cancelled, and its result never delivered. */
void tl_background_free (TlBackground *background);

/* Takes @input, and supersedes anything submitted before. */
void tl_background_submit (TlBackground *background, void *input);

/* Cuts the work short, and delivers what it has by then. */
void tl_background_stop (TlBackground *background);
bool tl_background_is_busy (const TlBackground *background);
