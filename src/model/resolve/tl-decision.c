#include "model/resolve/tl-decision.h"

/* The index of the holding from @supply on day one, or else of the first that is free. */
static guint
find_first (const TlDecision *decision, guint supply)
{
  guint i = 0;

  while (i < decision->n_holdings
         && (decision->holdings[i].supply != supply || decision->holdings[i].start_month > 0))
    i++;
  return i;
}

static void
hold (TlDecision *decision, TlHolding holding)
{
  const guint i = find_first (decision, holding.supply);

  decision->holdings[i] = holding;
  decision->n_holdings = MAX (decision->n_holdings, i + 1);
}

TlMix
tl_decision_get_mix (const TlDecision *decision)
{
  const TlHolding *reserved = &decision->holdings[find_first (decision, TL_FIRST_CLOUD)];

  return (TlMix){ decision->holdings[find_first (decision, TL_FIRST_SYSTEM)].nodes, reserved->nodes,
                  reserved->months };
}

void
tl_decision_set_mix (TlDecision *decision, TlMix mix)
{
  hold (decision, (TlHolding){ TL_FIRST_SYSTEM, 0, mix.owned_nodes });
  hold (decision, (TlHolding){ TL_FIRST_CLOUD, mix.reserved_months, mix.reserved_nodes });
}

TlStrategy
tl_decision_to_strategy (const TlDecision *decision)
{
  const TlMix mix = tl_decision_get_mix (decision);

  return (TlStrategy){ .owned_nodes = { TL_NUMBER, mix.owned_nodes },
                       .reserved_nodes = { TL_NUMBER, mix.reserved_nodes },
                       .reserved_months = mix.reserved_nodes > 0 ? mix.reserved_months : 0,
                       .overflow = decision->overflow,
                       .max_wait_hours = decision->max_wait_hours,
                       .falls_back = decision->falls_back };
}

char *
tl_decision_identify (const TlDecision *decision)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%u %d %a %d", decision->rent_from, decision->overflow,
                   decision->max_wait_hours, decision->falls_back);
  for (const TlHolding *held = decision->holdings; held < decision->holdings + decision->n_holdings;
       held++)
    if (held->nodes > 0)
      g_string_append_printf (text, ", %u %a %a %d", held->supply, held->nodes, held->start_month,
                              held->months);
  return g_string_free (text, FALSE);
}
