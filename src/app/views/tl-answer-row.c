#include "app/views/tl-answer-row.h"

#include "advice/tl-answers.h"
#include "analysis/tl-solve.h"
#include "app/document/tl-derivation.h"
#include "plan/tl-plan-check.h"

static const TlChoice questions[] = {
  [TL_FEWEST_GPUS] = { "gpus", N_ ("The fewest GPUs that meet the deadline") },
  [TL_MOST_WORK] = { "tokens", N_ ("The most work that fits the budget") },
};

#define N_QUESTIONS G_N_ELEMENTS (questions)

typedef struct
{
  char *words;
  TlPlan *plan; /* NULL if there is nothing to apply */
} Answer;

struct _TlAnswerRow
{
  AdwActionRow parent_instance;
  TlDocument *document;
  const char *key;
  GtkWidget *button;
  const Answer *answer;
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
show_answer (GtkWidget *widget, void *answer)
{
  TlAnswerRow *self = TL_ANSWER_ROW (widget);

  self->answer = answer;
  tl_row_take_subtitle (ADW_ACTION_ROW (self), g_strdup (self->answer->words));
  gtk_widget_set_visible (self->button, self->answer->plan != NULL);
}

static void
on_clicked (TlAnswerRow *self)
{
  g_autoptr (TlPlan) draft =
      self->answer->plan != NULL && !tl_derivation_is_stale (GTK_WIDGET (self))
          ? tl_plan_copy (self->answer->plan)
          : NULL;

  if (draft != NULL)
    tl_document_apply (self->document, draft,
                       adw_preferences_row_get_title (ADW_PREFERENCES_ROW (self)));
}

static void
tl_answer_row_refresh (TlAnswerRow *self, TlDocument *document)
{
  static const TlDerivationClass derivation = { find_answer, free_answer, show_answer };
  const guint run = tl_document_get_selection (document, "runs");
  const TlChoice *question = TL_VIEW_LOOK_UP (questions, self->key);
  g_autofree char *name = g_strdup_printf (_ ("Apply: %s"), _ (question->label));

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self), _ (question->label));
  tl_widget_set_tooltip_and_label (self->button, name);
  tl_derivation_update (GTK_WIDGET (self), &derivation, document,
                        GUINT_TO_POINTER (run * N_QUESTIONS + (question - questions)),
                        TL_WITHOUT_SIMULATION);
}

static void
tl_answer_row_class_init (TlAnswerRowClass *class)
{
  TL_VIEW_ADD_PROPERTY (class, TlAnswerRow, key);
}

static void
tl_answer_row_init (TlAnswerRow *self)
{
  self->button = tl_row_add_button (ADW_ACTION_ROW (self), _ ("Apply"));
  gtk_widget_set_visible (self->button, FALSE);
  g_signal_connect_swapped (self->button, "clicked", G_CALLBACK (on_clicked), self);
  gtk_widget_add_css_class (GTK_WIDGET (self), "answer");
}
