#include "app/document/tl-strategy-edits.h"

#include "plan/tl-plan-list.h"

static const TlDecision *
get_decision (const TlEstimate *estimate, guint index)
{
  return &tl_estimate_outcome (estimate, index)->placement.decision;
}

int
tl_strategy_edits_copy_decided (TlPlan *draft, const TlEstimate *estimate, guint index,
                                GError **error)
{
  if (!tl_plan_can_add_item (draft, "strategies"))
    {
      tl_fail (error, TL_ERROR_LIMIT, _ ("A plan holds at most %d strategies. Remove one first."),
               TL_MAX_STRATEGIES);
      return -1;
    }

  const TlDecision *decision = get_decision (estimate, index);
  TlStrategy *copy = tl_decision_to_strategy (decision, draft);

  copy->name = tl_list_make_name (draft->strategies, _ ("My schedule"));
  copy->owned_nodes.number = 0;
  copy->reserved_nodes.number = 0;
  copy->reserved_months = 0;
  g_ptr_array_unref (copy->holdings);
  copy->holdings = tl_decision_list_orders (decision, draft);
  g_ptr_array_add (draft->strategies, copy);
  if (estimate->chosen == index)
    tl_field_put_text (&draft->chosen, copy->name);
  return (int)draft->strategies->len - 1;
}

void
tl_strategy_edits_list_count (TlPlan *draft, const TlEstimate *estimate, guint index, guint holding)
{
  TlStrategy *strategy = tl_plan_strategy (draft, index);
  TlDecision alone = { .n_holdings = 1 };

  alone.holdings[0] = get_decision (estimate, index)->holdings[holding];
  alone.holdings[0].nodes = fmax (alone.holdings[0].nodes, 1);

  g_autoptr (GPtrArray) orders = tl_decision_list_orders (&alone, draft);

  g_ptr_array_insert (strategy->holdings, 0, g_ptr_array_steal_index (orders, 0));
  if (holding == TL_MIX_OWNED)
    strategy->owned_nodes = (TlEither){ TL_NUMBER, 0 };
  else
    {
      strategy->reserved_nodes = (TlEither){ TL_NUMBER, 0 };
      strategy->reserved_months = 0;
    }
}

int
tl_strategy_edits_make_order (TlPlan *draft, const TlEstimate *estimate, guint holding,
                              GError **error)
{
  const guint index = estimate->chosen;
  int order = 0;

  if (tl_strategy_searches (tl_plan_strategy (draft, index)))
    {
      for (guint i = 0; i < holding; i++)
        order += get_decision (estimate, index)->holdings[i].nodes > 0;
      return tl_strategy_edits_copy_decided (draft, estimate, index, error) < 0 ? -1 : order;
    }
  if (holding >= TL_MIX_HOLDINGS)
    return (int)holding - TL_MIX_HOLDINGS;
  tl_strategy_edits_list_count (draft, estimate, index, holding);
  return 0;
}
