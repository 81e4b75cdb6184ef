#include "app/views/tl-answer-row.h"
#include "advice/tl-answers.h"
#include "analysis/tl-solve.h"
#include "app/document/tl-derivation.h"
#include "plan/tl-plan-check.h"

#define N_QUESTIONS (TL_MOST_WORK + 1)

typedef struct
{
  char *words;
  TlPlan *plan; /* NULL if there is nothing to apply */
} Answer;

struct _TlAnswerRow
{
  AdwActionRow parent_instance;
  GtkWidget *button;
  Answer *answer;
};

TL_DEFINE_VIEW (TlAnswerRow, tl_answer_row, ADW_TYPE_ACTION_ROW)

static void
free_answer (void *data)
{
  Answer *answer = data;

  g_free (answer->words);
  g_clear_pointer (&answer->plan, tl_plan_unref);
  g_free (answer);
}

/* The subject is the run's index times the number of questions, plus the question. */
static void *
find_answer (const TlEstimate *estimate, const void *subject)
{
  const guint run = GPOINTER_TO_UINT (subject) / N_QUESTIONS;
  g_autoptr (GError) error = NULL;
  g_autoptr (TlSolution) solution =
      tl_solve (estimate->plan, GPOINTER_TO_UINT (subject) % N_QUESTIONS,
                tl_run_has (tl_plan_run (estimate->plan, run), TL_RUN_IS_ONGOING)
                    ? (guint)MAX (tl_workload_get_longest_run (estimate->workload), 0)
                    : run,
                estimate->cancellable, &error);
  Answer *answer = g_new0 (Answer, 1);

  answer->words =
      solution != NULL ? tl_solution_describe (solution) : g_strdup (tl_error_without_key (error));
  if (solution != NULL && solution->is_met && !tl_record_equal (solution->plan, estimate->plan))
    answer->plan = tl_plan_ref (solution->plan);
  return answer;
}

static void
show_answer (void *view, void *result)
{
  TlAnswerRow *self = view;

  g_clear_pointer (&self->answer, free_answer);
  self->answer = result;
  tl_row_take_subtitle (self, g_strdup (self->answer->words));
  gtk_widget_set_visible (self->button, self->answer->plan != NULL);
}

static void
on_clicked (TlAnswerRow *self)
{
  g_autoptr (TlPlan) draft = self->answer->plan != NULL && !tl_derivation_is_stale (self)
                                 ? tl_plan_copy (self->answer->plan)
                                 : NULL;

  if (draft != NULL)
    tl_widget_apply (self, draft, adw_preferences_row_get_title (ADW_PREFERENCES_ROW (self)));
}

static void
tl_answer_row_refresh (TlView *view, TlDocument *document)
{
  static const TlDerivationClass derivation = { find_answer, free_answer, show_answer };
  const TlQuestion question =
      g_str_equal (tl_view_get_key (view), "gpus") ? TL_FEWEST_GPUS : TL_MOST_WORK;
  const char *title = question == TL_FEWEST_GPUS ? _ ("The fewest GPUs that meet the deadline")
                                                 : _ ("The most work that fits the budget");
  g_autofree char *name = g_strdup_printf (_ ("Apply: %s"), title);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (view), title);
  gtk_widget_set_tooltip_text (TL_ANSWER_ROW (view)->button, name);
  tl_widget_set_label (TL_ANSWER_ROW (view)->button, name);
  tl_derivation_update (
      view, &derivation, document,
      GUINT_TO_POINTER (tl_document_get_selection (document, "runs") * N_QUESTIONS + question),
      TL_WITHOUT_SIMULATION);
}

static void
tl_answer_row_finalize (GObject *object)
{
  g_clear_pointer (&TL_ANSWER_ROW (object)->answer, free_answer);
  G_OBJECT_CLASS (tl_answer_row_parent_class)->finalize (object);
}

static void
tl_answer_row_class_init (TlAnswerRowClass *class)
{
  G_OBJECT_CLASS (class)->finalize = tl_answer_row_finalize;
  tl_view_class_add_key (class);
}

static void
tl_answer_row_init (TlAnswerRow *self)
{
  self->button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Apply"), "valign", GTK_ALIGN_CENTER,
                               "visible", FALSE, NULL);
  g_signal_connect_swapped (self->button, "clicked", G_CALLBACK (on_clicked), self);
  adw_action_row_add_suffix (ADW_ACTION_ROW (self), self->button);
  gtk_widget_add_css_class (GTK_WIDGET (self), "answer");
}
