#include "app/document/tl-background.h"

#define PATIENCE_MICROSECONDS 7000

/* One piece of work, shared by the two threads. */
typedef struct
{
  const TlBackgroundClass *class;
  TlBackground *background; /* NULL once nobody waits for it; main thread only */
  GCancellable *cancellable;
  void *job;
  GMutex mutex;
  GCond finished;
  bool is_finished, was_slow;
} Ticket;

struct TlBackground
{
  const TlBackgroundClass *class;
  void *owner;
  Ticket *running;
  void *waiting; /* the newest job, while superseded work winds down */
  bool was_slow; /* so the next is not waited for */
};

static void start (TlBackground *background, void *job);

static void
free_ticket (void *data)
{
  Ticket *ticket = data;

  ticket->class->free_job (ticket->job);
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

  ticket->class->work (ticket->job, ticket->cancellable);
  g_mutex_lock (&ticket->mutex);
  ticket->is_finished = true;
  ticket->was_slow = g_get_monotonic_time () - began > 4 * PATIENCE_MICROSECONDS;
  g_cond_signal (&ticket->finished);
  g_mutex_unlock (&ticket->mutex);
  g_task_return_boolean (task, TRUE);
}

static void
deliver (Ticket *ticket)
{
  TlBackground *background = g_steal_pointer (&ticket->background);

  if (background == NULL)
    return;
  background->running = NULL;
  background->was_slow = ticket->was_slow || (background->was_slow && background->waiting != NULL);
  if (background->waiting != NULL)
    start (background, g_steal_pointer (&background->waiting));
  else
    background->class->done (background->owner, ticket->job);
}

static void
on_finished (GObject *source, GAsyncResult *result, void *ticket)
{
  deliver (ticket);
}

static void
start (TlBackground *background, void *job)
{
  const gint64 until = g_get_monotonic_time () + (background->was_slow ? 0 : PATIENCE_MICROSECONDS);
  Ticket *ticket = g_new0 (Ticket, 1);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_finished, ticket);

  *ticket = (Ticket){ .class = background->class,
                      .background = background,
                      .cancellable = g_cancellable_new (),
                      .job = job };
  g_mutex_init (&ticket->mutex);
  g_cond_init (&ticket->finished);
  background->running = ticket;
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

TlBackground *
tl_background_new (const TlBackgroundClass *class, void *owner)
{
  return g_memdup2 (&(TlBackground){ class, owner }, sizeof (TlBackground));
}

void
tl_background_free (TlBackground *background)
{
  if (background->running != NULL)
    {
      background->running->background = NULL;
      g_cancellable_cancel (background->running->cancellable);
    }
  if (background->waiting != NULL)
    background->class->free_job (background->waiting);
  g_free (background);
}

void
tl_background_submit (TlBackground *background, void *job)
{
  if (background->running == NULL)
    {
      start (background, job);
      return;
    }
  if (background->waiting != NULL)
    background->class->free_job (background->waiting);
  background->waiting = job;
  g_cancellable_cancel (background->running->cancellable);
}

void
tl_background_stop (TlBackground *background)
{
  if (background->running != NULL)
    g_cancellable_cancel (background->running->cancellable);
}

bool
tl_background_is_busy (const TlBackground *background)
{
  return background->running != NULL;
}
