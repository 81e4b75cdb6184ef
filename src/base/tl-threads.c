#include "base/tl-threads.h"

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

  for (guint index; !g_cancellable_is_cancelled (loop->cancellable)
                    && (index = (guint)g_atomic_int_add (&loop->next, 1)) < loop->count;)
    loop->work (index, loop->data);

  return NULL;
}

void
tl_progress_report (TlProgress progress, double share_done)
{
  if (progress.report != NULL)
    progress.report (share_done, progress.data);
}

void
tl_parallel_for (guint count, guint threads, void (*work) (guint index, void *data), void *data,
                 GCancellable *cancellable)
{
  Loop loop = { count, 0, work, data, cancellable };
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
