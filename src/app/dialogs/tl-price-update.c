/* Updating a plan's prices: the effect first, and then the question. */

#include "app/dialogs/tl-catalogue-dialog.h"
#include "app/dialogs/tl-task.h"
#include "app/widgets/tl-prompt.h"
#include "app/widgets/tl-table-view.h"
#include "plan/tl-prices.h"
#include "report/tl-tables.h"

typedef struct
{
  TlPlan *plan, *updated;
  TlTable *effect;
} Update;

static void
free_update (void *data)
{
  Update *update = data;

  tl_plan_unref (update->plan);
  tl_plan_unref (update->updated);
  g_clear_pointer (&update->effect, tl_table_free);
  g_free (update);
}

static bool
work_out (void *data, const TlCatalogue *catalogue, TlProgress progress, GError **error)
{
  Update *update = data;

  if (!tl_prices_update (update->updated, catalogue, error))
    return false;

  g_autoptr (TlEstimate) before = tl_estimate_new_after (update->plan, catalogue, NULL,
                                                         progress.cancellable),
                         after = tl_estimate_new_after (update->updated, catalogue, NULL,
                                                        progress.cancellable);

  update->effect = tl_table_of_price_update (before, after);
  return true;
}

/* The plan may have been edited while the effect was worked out, so the prices are taken afresh. */
static void
on_confirmed (TlWindow *window)
{
  g_autoptr (TlPlan) draft = tl_plan_copy (tl_document_get_plan (tl_window_get_document (window)));

  if (tl_prices_update (draft, tl_widget_get_catalogue (window), NULL))
    tl_widget_apply (window, draft, _ ("Prices updated"));
}

static void
ask (TlWindow *window, void *data)
{
  const TlResponse responses[] = { { "cancel", _ ("_Cancel") },
                                   { "update", _ ("_Update"), ADW_RESPONSE_SUGGESTED } };
  AdwMessageDialog *question =
      tl_prompt_ask (GTK_WINDOW (window), _ ("Update the Plan’s Prices?"),
                     _ ("Prices that you typed stay, and so does a frozen baseline."), responses,
                     G_N_ELEMENTS (responses));
  TlTableView *view = g_object_new (TL_TYPE_TABLE_VIEW, NULL);

  tl_table_shorten (((Update *)data)->effect, 9);
  tl_table_view_take (view, g_steal_pointer (&((Update *)data)->effect), TL_NO_ROW);
  adw_message_dialog_set_extra_child (question, GTK_WIDGET (view));
  g_signal_connect_swapped (question, "response::update", G_CALLBACK (on_confirmed), window);
}

void
tl_window_update_prices (TlWindow *window)
{
  static const TlTaskClass updating = { work_out, ask, free_update, N_ ("No Prices to Update") };
  const TlPlan *plan = tl_document_get_plan (tl_window_get_document (window));
  Update *update = g_new (Update, 1);

  *update = (Update){ tl_plan_ref (plan), tl_plan_copy (plan), NULL };
  tl_task_run (window, &updating, _ ("Working out the effect…"), update);
}
