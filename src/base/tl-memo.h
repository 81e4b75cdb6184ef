/* Results that are dear to work out, kept by name. Any thread may ask. */
#pragma once

#include "base/tl-threads.h"

typedef struct TlMemo TlMemo;

TlMemo *tl_memo_new (void);
TlMemo *tl_memo_ref (TlMemo *memo);
void tl_memo_unref (TlMemo *memo);

/* What @make gave for @key, which lasts as long as the memo. A result that @cancellable cut short
 * is returned to that caller alone. */
const void *tl_memo_recall (TlMemo *memo, const char *key, void *(*make) (const void *data),
                            const void *data, GDestroyNotify free_result,
                            GCancellable *cancellable);
