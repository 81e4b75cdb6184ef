#include "app/document/tl-derivation.h"

#include "app/document/tl-background.h"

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
  Job *last;                      /* what was last asked, and the result that is shown */
  const TlSimulation *simulation; /* what it had then; only compared */
  bool is_overtaken;              /* by an edit whose estimate has not come yet */
} Derivation;

static Derivation *
get_derivation (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), DERIVATION_DATA);
}

static void
free_job (void *data)
{
  Job *job = data;

  g_clear_pointer (&job->result, job->class->free_result);
  g_clear_pointer (&job->estimate, tl_estimate_unref);
  g_free (job);
}

static void
free_derivation (void *data)
{
  Derivation *derivation = data;

  tl_background_free (derivation->background);
  free_job (derivation->last);
  g_free (derivation);
}

static void
work (void *data, GCancellable *cancellable)
{
  Job *job = data;
  g_autoptr (TlEstimate) estimate = tl_estimate_copy (job->estimate, cancellable);

  job->result = job->class->work (estimate, job->subject);
}

static void
on_done (void *widget, void *data)
{
  Job *job = data, *last = get_derivation (widget)->last;
  void *old = last->result;

  last->result = g_steal_pointer (&job->result);
  tl_widget_set_class (widget, "stale", tl_derivation_is_stale (widget));
  job->class->show (widget, last->result);
  g_clear_pointer (&old, job->class->free_result);
}

void
tl_derivation_update (GtkWidget *widget, const TlDerivationClass *class, TlDocument *document,
                      const void *subject, TlSimulationUse use)
{
  static const TlBackgroundClass deriving = { work, on_done, free_job };
  const TlEstimate *fresh = tl_document_get_fresh_estimate (document);
  const TlSimulation *simulation =
      fresh != NULL && use != TL_WITHOUT_SIMULATION ? fresh->simulation : NULL;
  const TlEstimate *estimate = simulation != NULL || use != TL_NEEDS_SIMULATION ? fresh : NULL;
  Derivation *derivation = get_derivation (widget);

  if (derivation == NULL)
    {
      derivation = g_new0 (Derivation, 1);
      derivation->background = tl_background_new (&deriving, widget);
      derivation->last = g_memdup2 (&(Job){ class }, sizeof (Job));
      g_object_set_data_full (G_OBJECT (widget), DERIVATION_DATA, derivation, free_derivation);
    }

  Job *last = derivation->last;

  derivation->is_overtaken = estimate == NULL;
  if (estimate != NULL
      && (last->estimate == NULL || last->estimate->outcomes != estimate->outcomes
          || last->subject != subject || derivation->simulation != simulation))
    {
      derivation->simulation = simulation;
      g_clear_pointer (&last->estimate, tl_estimate_unref);
      last->estimate = tl_estimate_ref (estimate);
      last->subject = subject;
      tl_background_submit (
          derivation->background,
          g_memdup2 (&(Job){ class, tl_estimate_ref (estimate), subject }, sizeof (Job)));
    }
  tl_widget_set_class (widget, "stale", tl_derivation_is_stale (widget));
}

bool
tl_derivation_is_working (GtkWidget *widget)
{
  const Derivation *derivation = get_derivation (widget);

  return derivation != NULL && tl_background_is_busy (derivation->background);
}

bool
tl_derivation_is_stale (GtkWidget *widget)
{
  const Derivation *derivation = get_derivation (widget);

  return derivation != NULL && (derivation->is_overtaken || tl_derivation_is_working (widget));
}
