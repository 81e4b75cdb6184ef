
#include "app/dialogs/tl-price-update.h"

#include "app/dialogs/tl-task.h"
#include "app/widgets/tl-prompt.h"
#include "app/widgets/tl-table-view.h"
#include "plan/tl-prices.h"
#include "report/tl-tables.h"

typedef struct
{
  TlTable *effect;
} Update;

static void
free_update (void *data)
{
  Update *update = data;

  g_clear_pointer (&update->effect, tl_table_free);
  g_free (update);
}

static bool
work_out (void *data, const TlSnapshot *from, TlProgress progress, GError **error)
{
  g_autoptr (TlPlan) updated = tl_plan_copy (from->plan);

  if (!tl_prices_update (updated, from->catalogue, error))
    return false;

  g_autoptr (TlEstimate) before =
      tl_estimate_new_after (from->plan, from->catalogue, NULL, progress.cancellable);
  g_autoptr (TlEstimate) after =
      tl_estimate_new_after (updated, from->catalogue, NULL, progress.cancellable);

  ((Update *)data)->effect = tl_table_of_price_update (before, after);
  return true;
}

/* The plan may have been edited while the effect was worked out, so the prices are taken afresh. */
static void
on_confirmed (TlDocument *document)
{
  g_autoptr (TlPlan) draft = tl_document_copy_plan (document);

  if (tl_prices_update (draft, tl_document_get_catalogue (document), NULL))
    tl_document_apply (document, draft, _ ("Prices updated"));
}

static void
ask (GtkWindow *window, TlDocument *document, void *data)
{
  const TlResponse responses[] = { { "cancel", _ ("_Cancel") },
                                   { "update", _ ("_Update"), ADW_RESPONSE_SUGGESTED } };
  AdwMessageDialog *question =
      tl_prompt_ask (GTK_WIDGET (window), _ ("Update the Plan’s Prices?"),
                     _ ("Prices that you typed stay, and so does a frozen baseline."), responses,
                     G_N_ELEMENTS (responses));
  TlTableView *view = g_object_new (TL_TYPE_TABLE_VIEW, NULL);

  tl_table_shorten (((Update *)data)->effect, 9);
  tl_table_view_show (view, ((Update *)data)->effect, TL_NO_ROW);
  adw_message_dialog_set_extra_child (question, GTK_WIDGET (view));
  g_signal_connect_object (question, "response::update", G_CALLBACK (on_confirmed), document,
                           G_CONNECT_SWAPPED);
}

void
tl_price_update_begin (GtkWindow *window, TlDocument *document)
{
  static const TlTaskClass updating = { work_out, ask, free_update, N_ ("No Prices to Update") };

  tl_task_run (window, document, &updating, _ ("Working out the effect…"), g_new0 (Update, 1));
}
