/* The inputs of a strategy. */
#include "plan/tl-field-macros.h"

static bool
uses_nodes (TlEither nodes)
{
  return nodes.word != TL_NUMBER || nodes.number > 0;
}

CONDITION (reserves, TlStrategy, strategy, uses_nodes (strategy->reserved_nodes))
CONDITION (races_on_spot, TlStrategy, strategy,
           strategy->overflow == TL_OVERFLOW_SPOT && plan->goals.deadline != TL_NO_DATE)
CONDITION (has_own_nodes, TlStrategy, strategy,
           reserves (plan, strategy) || uses_nodes (strategy->owned_nodes))

/* clang-format off */
static const TlChoice node_words[] = { { "peak", N_("Peak Demand") }, { "best", N_("Best") }, { 0 } };
static const TlChoice overflows[] = {
  { "on-demand", N_("On Demand") }, { "spot", N_("Spot") }, { "block", N_("Capacity Blocks") }, { 0 },
};
#define NODES RANGE (TL_UNIT_NODES, 0, TL_MAX_GPUS), .whole = true, .fallback = TL_NUMBER

static const TlField strategy_fields[] = {
  { TL_TEXT (TlStrategy, name), .is_name = true, .presence = TL_REQUIRED,
    .label = N_("Strategy Name"), .help = N_("As it appears in tables and charts.") },
  { TL_EITHER (TlStrategy, owned_nodes, node_words), .get_node_size = tl_get_owned_node_size, NODES,
    .label = N_("Own"), .help = N_("Owned nodes are filled first.") },
  { TL_EITHER (TlStrategy, reserved_nodes, node_words), NODES,
    .label = N_("Reserve"), .help = N_("Reserved nodes take what the owned ones leave.") },
  { TL_WHOLE (TlStrategy, reserved_months), RANGE (TL_UNIT_MONTHS, 1, TL_MAX_MONTHS), OPTIONAL (N_("Automatic")), .applies = reserves,
    .label = N_("Reserve For"), .help = N_("Left empty, the shortest term with a price, or for a best count the best. It renews while work remains.") },
  { TL_CHOICE (TlStrategy, overflow, overflows),
    .label = N_("Rent the Rest"), .help = N_("For work that fits neither owned nor reserved nodes.") },
  { TL_FLAG (TlStrategy, falls_back), .applies = races_on_spot,
    .label = N_("Fall Back to Meet the Deadline"), .help = N_("Runs leave spot for on demand once the slack has run out.") },
  { TL_REAL (TlStrategy, max_wait_hours), RANGE (TL_UNIT_HOURS, 0, 1e5), .applies = has_own_nodes,
    .label = N_("Longest Queue"), .help = N_("How long a run may wait for your nodes before it is rented: hours to weeks.") },
  { 0 },
};
const TlSchema tl_strategy_schema = { .size = sizeof (TlStrategy), .fields = strategy_fields, .label = N_("Strategy “%s”"), .is_item = true };
/* clang-format on */
