#include "app/views/tl-run-facts.h"

#include "advice/tl-answers.h"
#include "advice/tl-labels.h"
#include "analysis/tl-best-model.h"
#include "app/document/tl-background.h"
#include "app/views/tl-chart-view.h"
#include "app/widgets/tl-prompt.h"
#include "app/widgets/tl-table-view.h"
#include "base/tl-format.h"
#include "model/size/tl-loss.h"
#include "plan/tl-plan-check.h"
#include "report/tl-explain.h"
#include "report/tl-tables.h"

#define BARE_CHART_HEIGHT 96
#define BAR_HEIGHT 40

typedef struct
{
  TlPlan *plan;
  TlCatalogue *catalogue;
  guint run;
  TlEstimate *best;
  GError *error;
} Search;

struct _TlRunFacts
{
  GtkBox parent_instance;

  TlTableView *table;
  GtkLabel *layout;
  GtkWidget *chart;
  TlBackground *searcher;
  Search *found; /* waiting for the user's answer */
};

TL_DEFINE_VIEW (TlRunFacts, tl_run_facts, GTK_TYPE_BOX)

static void
free_search (void *data)
{
  Search *search = data;

  tl_plan_unref (search->plan);
  tl_catalogue_unref (search->catalogue);
  g_clear_pointer (&search->best, tl_estimate_unref);
  g_clear_error (&search->error);
  g_free (search);
}

static Search *
new_search (const TlPlan *plan, const TlCatalogue *catalogue, guint run)
{
  return g_memdup2 (&(Search){ tl_plan_ref (plan), tl_catalogue_ref (catalogue), run },
                    sizeof (Search));
}

static void *
search_best_model (void *input, GCancellable *cancellable)
{
  const Search *asked = input;
  Search *search = new_search (asked->plan, asked->catalogue, asked->run);

  search->best = tl_best_model_find (search->plan, search->catalogue, search->run, cancellable,
                                     &search->error);
  return search;
}

static void
on_response (TlRunFacts *self, const char *response)
{
  g_autoptr (TlPlan) draft =
      g_str_equal (response, "use") ? tl_plan_copy (self->found->best->plan) : NULL;

  if (draft != NULL)
    tl_widget_commit (self, draft);
}

static void
on_found (void *owner, void *result)
{
  const TlResponse responses[] = { { "cancel", _ ("_Keep Mine") },
                                   { "use", _ ("_Use This Model"), ADW_RESPONSE_SUGGESTED } };
  TlRunFacts *self = owner;

  g_clear_pointer (&self->found, free_search);
  self->found = result;
  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL
      || self->found->plan != tl_document_get_plan (tl_widget_get_document (self)))
    return;
  if (self->found->best == NULL)
    {
      tl_widget_toast (self, "%s", tl_error_without_key (self->found->error));
      return;
    }

  g_autofree char *words = tl_describe_best_model (self->found->best, self->found->run);

  g_signal_connect_object (tl_prompt_ask (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                                          _ ("Best Model for This Budget"), words, responses,
                                          G_N_ELEMENTS (responses)),
                           "response", G_CALLBACK (on_response), self, G_CONNECT_SWAPPED);
}

static const TlBackgroundClass searcher_class = { search_best_model, free_search, free_search,
                                                  on_found };

static void
on_find_clicked (TlRunFacts *self)
{
  TlDocument *document = tl_widget_get_document (self);

  tl_background_submit (self->searcher, new_search (tl_document_get_plan (document),
                                                    tl_document_get_catalogue (document),
                                                    tl_document_get_selection (document, "runs")));
}

static void
build (TlRunFacts *self, const char *key)
{
  if (g_str_equal (key, "memory"))
    {
      self->layout = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, NULL);
      self->chart = g_object_new (TL_TYPE_CHART_VIEW, NULL);
      tl_chart_view_set_kind (TL_CHART_VIEW (self->chart), tl_chart_kind_find ("memory", NULL),
                              TL_FRAME_BARE);
      gtk_widget_add_css_class (GTK_WIDGET (self), "card");
      gtk_widget_add_css_class (GTK_WIDGET (self), "tile");
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->layout));
      gtk_box_append (GTK_BOX (self), self->chart);
      return;
    }
  self->table = g_object_new (TL_TYPE_TABLE_VIEW, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->table));
  if (g_str_equal (key, "loss"))
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "label", _ ("Find the Best Model for This Budget…"),
                        "halign", GTK_ALIGN_START, NULL);

      g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_find_clicked), self);
      gtk_box_append (GTK_BOX (self), button);
    }
}

static void
show_memory (TlRunFacts *self, TlDocument *document, const TlEstimate *estimate, guint run)
{
  const TlMemory *memory = &estimate->workload->jobs[run].size.memory;
  g_autoptr (TlScratch) s = tl_scratch_new ();
  int n_bars = 0;

  for (guint i = 0; i < estimate->plan->runs->len; i++)
    n_bars += tl_run_has (tl_plan_run (estimate->plan, i), TL_RUN_IS_MODELLED);
  tl_label_take_figure (self->layout,
                        g_strdup_printf (_ ("%s, with %s"),
                                         tl_keep (s, tl_memory_describe_fit (memory)),
                                         tl_keep (s, tl_memory_describe_layout (memory))),
                        tl_figure_link (TL_FIGURE_MEMORY, run));
  gtk_widget_set_size_request (self->chart, -1,
                               BARE_CHART_HEIGHT + BAR_HEIGHT * MIN (n_bars, TL_MOST_OPTIONS));
  tl_view_refresh (self->chart, document);
}

static void
tl_run_facts_refresh (TlView *view, TlDocument *document)
{
  TlRunFacts *self = TL_RUN_FACTS (view);
  const char *key = tl_view_get_key (self);
  const TlEstimate *estimate = tl_document_get_fresh_estimate (document);
  const guint index = tl_document_get_selection (document, "runs");
  const TlRun *run = tl_plan_run (tl_document_get_plan (document), index);
  const bool applies = g_str_equal (key, "loss")
                           ? tl_loss_applies_to (run)
                           : tl_run_has (run, g_str_equal (key, "memory") ? TL_RUN_IS_MODELLED
                                                                          : TL_RUN_COUNTS_TOKENS);

  gtk_widget_set_visible (GTK_WIDGET (self), applies);
  tl_widget_set_class (self, "stale", estimate == NULL);
  if (!applies || estimate == NULL)
    return;
  if (gtk_widget_get_first_child (GTK_WIDGET (self)) == NULL)
    build (self, key);
  if (self->chart != NULL)
    show_memory (self, document, estimate, index);
  else
    tl_table_view_take (
        self->table,
        (g_str_equal (key, "loss") ? tl_table_of_loss : tl_table_of_pace) (estimate, index),
        TL_NO_ROW);
}

static void
tl_run_facts_dispose (GObject *object)
{
  g_clear_pointer (&TL_RUN_FACTS (object)->searcher, tl_background_free);
  g_clear_pointer (&TL_RUN_FACTS (object)->found, free_search);
  G_OBJECT_CLASS (tl_run_facts_parent_class)->dispose (object);
}

static void
tl_run_facts_class_init (TlRunFactsClass *class)
{
  G_OBJECT_CLASS (class)->dispose = tl_run_facts_dispose;
  tl_view_class_add_key (class);
}

static void
tl_run_facts_init (TlRunFacts *self)
{
  self->searcher = tl_background_new (&searcher_class, self);
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, NULL);
}
