#include "app/document/tl-derivation.h"
#include "app/document/tl-background.h"
#include "app/document/tl-view.h"

#define DERIVATION_DATA "tl-derivation"

typedef struct
{
  const TlDerivationClass *class;
  TlEstimate *estimate;
  const void *subject;
  void *result;
} Job;

typedef struct
{
  TlBackground *background;
  Job *asked;
  const TlSimulation *simulation; /* what it had then; only compared */
  bool is_overtaken;              /* by an edit whose estimate has not come yet */
} Derivation;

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
  const Derivation *derivation = g_object_get_data (view, DERIVATION_DATA);
  Job *job = result;

  tl_widget_set_class (view, "stale", derivation->is_overtaken);
  job->class->show (view, g_steal_pointer (&job->result));
  free_job (job);
}

static const TlBackgroundClass background_class = { work, free_job, free_job, on_done };

static void
on_destroy (GObject *view)
{
  Derivation *derivation = g_object_steal_data (view, DERIVATION_DATA);

  if (derivation == NULL)
    return;
  tl_background_free (derivation->background);
  g_clear_pointer (&derivation->asked, free_job);
  g_free (derivation);
}

void
tl_derivation_update (gpointer view, const TlDerivationClass *class, TlDocument *document,
                      const void *subject, TlSimulationUse use)
{
  const TlEstimate *fresh = tl_document_get_fresh_estimate (document);
  const TlSimulation *simulation =
      fresh != NULL && use != TL_WITHOUT_SIMULATION ? fresh->simulation : NULL;
  const TlEstimate *estimate = simulation != NULL || use != TL_NEEDS_SIMULATION ? fresh : NULL;
  Derivation *derivation = g_object_get_data (view, DERIVATION_DATA);

  if (derivation == NULL)
    {
      derivation = g_new0 (Derivation, 1);
      derivation->background = tl_background_new (&background_class, view);
      g_object_set_data (view, DERIVATION_DATA, derivation);
      g_signal_connect (view, "destroy", G_CALLBACK (on_destroy), NULL);
    }
  derivation->is_overtaken = estimate == NULL;
  if (estimate != NULL
      && (derivation->asked == NULL || derivation->asked->estimate->outcomes != estimate->outcomes
          || derivation->asked->subject != subject || derivation->simulation != simulation))
    {
      derivation->simulation = simulation;
      g_clear_pointer (&derivation->asked, free_job);
      derivation->asked = copy_job (&(Job){ class, tl_unconst (estimate), subject });
      tl_background_submit (derivation->background, copy_job (derivation->asked));
    }
  tl_widget_set_class (view, "stale",
                       estimate == NULL || tl_background_is_busy (derivation->background));
}

bool
tl_derivation_is_working (GtkWidget *view)
{
  const Derivation *derivation = g_object_get_data (G_OBJECT (view), DERIVATION_DATA);

  return derivation != NULL && tl_background_is_busy (derivation->background);
}

bool
tl_derivation_is_stale (gpointer view)
{
  return gtk_widget_has_css_class (view, "stale");
}
