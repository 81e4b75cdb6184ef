#include "base/tl-memo.h"

typedef struct
{
  GMutex making;
  GPtrArray *results;
  bool is_whole; /* the last of them was not cut short */
} Slot;

struct TlMemo
{
  GMutex mutex;
  GHashTable *slots;
};

static void
free_slot (void *data)
{
  Slot *slot = data;

  g_mutex_clear (&slot->making);
  g_ptr_array_unref (slot->results);
  g_free (slot);
}

static void
clear_memo (void *memo)
{
  g_hash_table_unref (((TlMemo *)memo)->slots);
  g_mutex_clear (&((TlMemo *)memo)->mutex);
}

static Slot *
get_slot (TlMemo *memo, const char *key, GDestroyNotify free_result)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&memo->mutex);
  Slot *slot = g_hash_table_lookup (memo->slots, key);

  if (slot == NULL)
    {
      slot = g_new0 (Slot, 1);
      g_mutex_init (&slot->making);
      slot->results = g_ptr_array_new_with_free_func (free_result);
      g_hash_table_insert (memo->slots, g_strdup (key), slot);
    }
  return slot;
}

TlMemo *
tl_memo_new (void)
{
  TlMemo *memo = g_atomic_rc_box_new0 (TlMemo);

  g_mutex_init (&memo->mutex);
  memo->slots = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_slot);
  return memo;
}

TlMemo *
tl_memo_ref (TlMemo *memo)
{
  return g_atomic_rc_box_acquire (memo);
}

void
tl_memo_unref (TlMemo *memo)
{
  g_atomic_rc_box_release_full (memo, clear_memo);
}

const void *
tl_memo_recall (TlMemo *memo, const char *key, void *(*make) (const void *data), const void *data,
                GDestroyNotify free_result, GCancellable *cancellable)
{
  Slot *slot = get_slot (memo, key, free_result);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&slot->making);

  if (!slot->is_whole)
    {
      g_ptr_array_add (slot->results, make (data));
      slot->is_whole = !g_cancellable_is_cancelled (cancellable);
    }
  return slot->results->pdata[slot->results->len - 1];
}
