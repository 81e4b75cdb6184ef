#include "app/tl-worker.h"

#define PATIENCE_MICROSECONDS 7000

/* One piece of work, shared by the two threads. */
typedef struct
{
  const TlWorkerClass *class;
  TlWorker *worker; /* NULL once nobody waits for it; main thread only */
  GCancellable *cancellable;
  void *input, *result;
  GMutex mutex;
  GCond finished;
  bool is_finished, was_slow;
} Ticket;

struct TlWorker
{
  const TlWorkerClass *class;
  void *owner;
  Ticket *running;
  void *waiting; /* the newest input, while superseded work winds down */
  bool was_slow; /* so the next is not waited for */
};

static void start (TlWorker *worker, void *input);

static void
free_ticket (void *data)
{
  Ticket *ticket = data;

  if (ticket->result != NULL)
    ticket->class->free_result (ticket->result);
  ticket->class->free_input (ticket->input);
  g_object_unref (ticket->cancellable);
  g_mutex_clear (&ticket->mutex);
  g_cond_clear (&ticket->finished);
  g_free (ticket);
}

static void
work (GTask *task, void *source, void *data, GCancellable *unused)
{
  Ticket *ticket = data;
  const gint64 began = g_get_monotonic_time ();

  void *result = ticket->class->work (ticket->input, ticket->cancellable);

  g_mutex_lock (&ticket->mutex);
  ticket->result = result;
  ticket->is_finished = true;
  ticket->was_slow = g_get_monotonic_time () - began > 4 * PATIENCE_MICROSECONDS;
  g_cond_signal (&ticket->finished);
  g_mutex_unlock (&ticket->mutex);
  g_task_return_boolean (task, TRUE);
}

static void
deliver (Ticket *ticket)
{
  TlWorker *worker = g_steal_pointer (&ticket->worker);

  if (worker == NULL)
    return;
  worker->running = NULL;
  worker->was_slow = ticket->was_slow || (worker->was_slow && worker->waiting != NULL);
  if (worker->waiting != NULL)
    start (worker, g_steal_pointer (&worker->waiting));
  else
    worker->class->done (worker->owner, g_steal_pointer (&ticket->result));
}

static void
on_finished (GObject *source, GAsyncResult *result, void *ticket)
{
  deliver (ticket);
}

static void
start (TlWorker *worker, void *input)
{
  const gint64 until = g_get_monotonic_time () + (worker->was_slow ? 0 : PATIENCE_MICROSECONDS);
  Ticket *ticket = g_new0 (Ticket, 1);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_finished, ticket);

  *ticket = (Ticket){
    .class = worker->class, .worker = worker, .cancellable = g_cancellable_new (), .input = input
  };
  g_mutex_init (&ticket->mutex);
  g_cond_init (&ticket->finished);
  worker->running = ticket;
  g_task_set_task_data (task, ticket, free_ticket);
  g_task_run_in_thread (task, work);

  g_mutex_lock (&ticket->mutex);
  while (!ticket->is_finished && g_cond_wait_until (&ticket->finished, &ticket->mutex, until))
    continue;

  const bool is_finished = ticket->is_finished;

  g_mutex_unlock (&ticket->mutex);
  if (is_finished)
    deliver (ticket);
}

TlWorker *
tl_worker_new (const TlWorkerClass *class, void *owner)
{
  TlWorker *worker = g_new0 (TlWorker, 1);

  worker->class = class;
  worker->owner = owner;
  return worker;
}

void
tl_worker_free (TlWorker *worker)
{
  if (worker->running != NULL)
    {
      worker->running->worker = NULL;
      g_cancellable_cancel (worker->running->cancellable);
    }
  if (worker->waiting != NULL)
    worker->class->free_input (worker->waiting);
  g_free (worker);
}

void
tl_worker_submit (TlWorker *worker, void *input)
{
  if (worker->running == NULL)
    {
      start (worker, input);
      return;
    }
  if (worker->waiting != NULL)
    worker->class->free_input (worker->waiting);
  worker->waiting = input;
  g_cancellable_cancel (worker->running->cancellable);
}

void
tl_worker_stop (TlWorker *worker)
{
  if (worker->running != NULL)
    g_cancellable_cancel (worker->running->cancellable);
}

bool
tl_worker_is_busy (const TlWorker *worker)
{
  return worker->running != NULL;
}
