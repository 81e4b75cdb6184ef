#include "base/tl-memo.h"
#include "base/tl-threads.h"

typedef struct
{
  GMutex making;
  GPtrArray *results;
  void *whole; /* the last, unless that was cut short; atomic */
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
                GDestroyNotify free_result)
{
  Slot *slot = get_slot (memo, key, free_result);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&slot->making);

  if (g_atomic_pointer_get (&slot->whole) == NULL)
    {
      g_ptr_array_add (slot->results, make (data));
      if (!tl_is_cancelled ())
        g_atomic_pointer_set (&slot->whole, slot->results->pdata[slot->results->len - 1]);
    }
  return slot->results->pdata[slot->results->len - 1];
}

const void *
tl_memo_peek (TlMemo *memo, const char *key)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&memo->mutex);
  Slot *slot = g_hash_table_lookup (memo->slots, key);

  return slot != NULL ? g_atomic_pointer_get (&slot->whole) : NULL;
}
