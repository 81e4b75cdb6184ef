#include "base/tl-threads.h"

#include <gio/gio.h>

typedef struct
{
  guint count;
  int next;
  void (*work) (guint index, void *data);
  void *data;
  GCancellable *cancellable;
} Loop;

static void *
take_turns (void *data)
{
  Loop *loop = data;

  if (loop->cancellable != NULL)
    g_cancellable_push_current (loop->cancellable);
  for (guint index;
       !tl_is_cancelled () && (index = (guint)g_atomic_int_add (&loop->next, 1)) < loop->count;)
    loop->work (index, loop->data);
  if (loop->cancellable != NULL)
    g_cancellable_pop_current (loop->cancellable);
  return NULL;
}

bool
tl_is_cancelled (void)
{
  return g_cancellable_is_cancelled (g_cancellable_get_current ());
}

void
tl_parallel_for (guint count, guint threads, void (*work) (guint index, void *data), void *data)
{
  Loop loop = { count, 0, work, data, g_cancellable_get_current () };
  g_autoptr (GPtrArray) helpers = g_ptr_array_new ();

  for (guint i = 1; i < MIN (count, threads > 0 ? threads : g_get_num_processors ()); i++)
    {
      GThread *helper = g_thread_try_new (NULL, take_turns, &loop, NULL);

      if (helper != NULL) /* else the others do its share */
        g_ptr_array_add (helpers, helper);
    }
  take_turns (&loop);
  for (guint i = 0; i < helpers->len; i++)
    g_thread_join (helpers->pdata[i]);
}
