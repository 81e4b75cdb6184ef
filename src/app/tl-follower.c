#include "app/tl-follower.h"
#include "app/tl-view.h"
#include "app/tl-worker.h"

#define FOLLOWER_DATA "tl-follower"

typedef struct
{
  const TlFollowerClass *class;
  TlEstimate *estimate;
  const void *subject;
  void *result;
} Job;

typedef struct
{
  TlWorker *worker;
  Job *asked;
  const TlSimulation *simulation; /* what it had then; only compared */
  bool is_overtaken;              /* by an edit whose estimate has not come yet */
} Follower;

static Job *
copy_job (const Job *job)
{
  return g_memdup2 (&(Job){ job->class, tl_estimate_ref (job->estimate), job->subject },
                    sizeof (Job));
}

static void
free_job (void *data)
{
  Job *job = data;

  if (job->result != NULL)
    job->class->free_result (job->result);
  tl_estimate_unref (job->estimate);
  g_free (job);
}

static void *
work (void *input, GCancellable *cancellable)
{
  Job *job = copy_job (input);
  g_autoptr (TlEstimate) estimate = tl_estimate_copy (job->estimate, cancellable);

  job->result = job->class->work (estimate, job->subject);
  return job;
}

static void
on_done (void *view, void *result)
{
  const Follower *follower = g_object_get_data (view, FOLLOWER_DATA);
  Job *job = result;

  tl_widget_set_class (view, "stale", follower->is_overtaken);
  job->class->show (view, g_steal_pointer (&job->result));
  free_job (job);
}

static const TlWorkerClass worker_class = { work, free_job, free_job, on_done };

static void
on_destroy (GObject *view)
{
  Follower *follower = g_object_steal_data (view, FOLLOWER_DATA);

  if (follower == NULL)
    return;
  tl_worker_free (follower->worker);
  g_clear_pointer (&follower->asked, free_job);
  g_free (follower);
}

void
tl_view_follow (gpointer view, const TlFollowerClass *class, TlDocument *document,
                const void *subject, TlSimulationUse use)
{
  const TlEstimate *fresh = tl_document_get_fresh_estimate (document);
  const TlSimulation *simulation =
      fresh != NULL && use != TL_WITHOUT_SIMULATION ? fresh->simulation : NULL;
  const TlEstimate *estimate = simulation != NULL || use != TL_NEEDS_SIMULATION ? fresh : NULL;
  Follower *follower = g_object_get_data (view, FOLLOWER_DATA);

  if (follower == NULL)
    {
      follower = g_new0 (Follower, 1);
      follower->worker = tl_worker_new (&worker_class, view);
      g_object_set_data (view, FOLLOWER_DATA, follower);
      g_signal_connect (view, "destroy", G_CALLBACK (on_destroy), NULL);
    }
  follower->is_overtaken = estimate == NULL;
  if (estimate != NULL
      && (follower->asked == NULL || follower->asked->estimate->outcomes != estimate->outcomes
          || follower->asked->subject != subject || follower->simulation != simulation))
    {
      follower->simulation = simulation;
      g_clear_pointer (&follower->asked, free_job);
      follower->asked = copy_job (&(Job){ class, tl_unconst (estimate), subject });
      tl_worker_submit (follower->worker, copy_job (follower->asked));
    }
  tl_widget_set_class (view, "stale", estimate == NULL || tl_worker_is_busy (follower->worker));
}

bool
tl_view_is_working (GtkWidget *view)
{
  const Follower *follower = g_object_get_data (G_OBJECT (view), FOLLOWER_DATA);

  return follower != NULL && tl_worker_is_busy (follower->worker);
}

bool
tl_view_is_stale (gpointer view)
{
  return gtk_widget_has_css_class (view, "stale");
}
