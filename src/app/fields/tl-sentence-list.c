#include "app/fields/tl-sentence-list.h"

#include "advice/tl-phrases.h"
#include "app/document/tl-strategy-edits.h"
#include "plan/tl-plan-list.h"

struct _TlSentenceList
{
  TlFoldList parent_instance;
};

G_DEFINE_FINAL_TYPE (TlSentenceList, tl_sentence_list, TL_TYPE_FOLD_LIST)

/* The shorthand, by its place in a decision. */
static const struct
{
  const char *key, *inputs, *offer, *none;
} counts[] = {
  [TL_MIX_OWNED] = { "owned_nodes", "owned", N_ ("Buy the Best Number"), N_ ("Buy nothing") },
  [TL_MIX_RESERVED] = { "reserved_nodes", "reserved", N_ ("Reserve the Best Number"),
                        N_ ("Reserve nothing") },
};

static TlEither
get_count (const TlStrategy *strategy, guint holding)
{
  return holding == TL_MIX_OWNED ? strategy->owned_nodes : strategy->reserved_nodes;
}

static bool
is_given (TlEither count)
{
  return count.word != TL_NUMBER || count.number > 0;
}

static guint
get_index (TlDocument *document)
{
  return tl_document_get_selection (document, "strategies");
}

static char *
describe_rest (const TlDecision *decision, TlOverflow way, const TlPlan *plan, bool is_all)
{
  static const struct
  {
    const char *all, *rest;
  } ways[] = {
    /* Translators: %s is a cloud's name, or "the cheapest cloud" */
    [TL_OVERFLOW_ON_DEMAND] = { N_ ("Rent everything from %s on demand"),
                                N_ ("Rent the rest from %s on demand") },
    [TL_OVERFLOW_SPOT] = { N_ ("Rent everything from %s as spot"),
                           N_ ("Rent the rest from %s as spot") },
    [TL_OVERFLOW_BLOCK] = { N_ ("Rent everything from %s in capacity blocks"),
                            N_ ("Rent the rest from %s in capacity blocks") },
    [TL_OVERFLOW_BEST] = { N_ ("Rent everything from %s in the best way"),
                           N_ ("Rent the rest from %s in the best way") },
  };

  return g_strdup_printf (_ (is_all && plan->existing->len == 0 ? ways[way].all : ways[way].rest),
                          decision->rents_cheapest ? _ ("the cheapest cloud")
                                                   : tl_supplier_get_label (tl_plan_supplier (
                                                       plan, decision->rent_from)));
}

/* What an optimised strategy decided, to read only. */
static void
list_decided (TlFolds *folds, const TlOutcome *outcome, guint index)
{
  const TlDecision *decision = &outcome->placement.decision;
  TlFold fold = { 0 };

  TL_FOR_EACH_HOLDING (held, decision)
    if (held->nodes > 0)
      {
        fold.key = g_strdup_printf ("strategies.%u.decided", index);
        fold.title = tl_holding_describe (held, outcome->workload);
        g_array_append_val (folds->rows, fold);
      }
  fold.key = g_strdup_printf ("strategies.%u.decided", index);
  fold.title = describe_rest (decision, decision->overflow, outcome->plan, folds->rows->len == 0);
  g_array_append_val (folds->rows, fold);
}

static TlFold
fold_count (const TlStrategy *strategy, guint index, guint holding, const TlOutcome *outcome)
{
  const int word = get_count (strategy, holding).word;
  TlFold fold = { .key = g_strdup_printf ("strategies.%u.%s", index, counts[holding].key),
                  .inputs = counts[holding].inputs,
                  .is_selected = true,
                  .can_remove = true };

  if (outcome == NULL)
    return fold;

  const TlHolding *held = &outcome->placement.decision.holdings[holding];

  fold.title = held->nodes > 0 ? tl_holding_describe (held, outcome->workload)
                               : g_strdup (_ (counts[holding].none));
  if (word != TL_NUMBER)
    fold.subtitle = g_strdup (word == TL_NODES_BEST ? _ ("The number that costs least")
                                                    : _ ("Enough for the peak of demand"));
  return fold;
}

static void
list_given (TlFoldList *self, TlDocument *document, TlFolds *folds, const TlOutcome *outcome)
{
  const TlPlan *plan = tl_document_get_plan (document);
  const guint index = get_index (document),
              selected = tl_document_get_selection (document, "strategies.*.holdings");
  const TlStrategy *strategy = tl_plan_strategy (plan, index);
  const TlDecision given = tl_decision_resolve (plan, strategy);
  TlFold fold;

  for (guint i = 0; i < TL_MIX_HOLDINGS; i++)
    if (is_given (get_count (strategy, i)) || tl_fold_list_is_open (self, counts[i].inputs))
      {
        fold = fold_count (strategy, index, i, outcome);
        g_array_append_val (folds->rows, fold);
      }
  for (guint i = 0; i < strategy->holdings->len; i++)
    {
      const TlHolding *held = &given.holdings[TL_MIX_HOLDINGS + i];

      fold = (TlFold){ .key = g_strdup_printf ("strategies.%u.holdings.%u", index, i),
                       .inputs = "holding",
                       .is_selected = i == selected,
                       .can_remove = true };
      if (outcome != NULL)
        fold.title = tl_holding_describe (held, outcome->workload);
      if (held->expires)
        fold.subtitle = g_strdup (_ ("It is not renewed"));
      g_array_append_val (folds->rows, fold);
    }

  const bool is_all = folds->rows->len == 0;

  fold = (TlFold){ .key = g_strdup_printf ("strategies.%u.overflow", index),
                   .title = describe_rest (&given, strategy->overflow, plan, is_all),
                   .inputs = "rest",
                   .is_selected = true };
  if (outcome != NULL)
    {
      const TlDecision *decided = &outcome->placement.decision;
      g_autofree char *text = describe_rest (decided, decided->overflow, plan, is_all);

      if (!g_str_equal (text, fold.title))
        fold.subtitle = g_strdup_printf (_ ("It comes to: %s"), text);
    }
  g_array_append_val (folds->rows, fold);
}

static void
list (TlFoldList *self, TlDocument *document, TlFolds *folds)
{
  const TlEstimate *fresh = tl_document_get_fresh_estimate (document),
                   *newest = tl_document_get_estimate (document);
  const guint index = get_index (document);
  const TlStrategy *strategy = tl_plan_strategy (tl_document_get_plan (document), index);

  tl_widget_set_class (GTK_WIDGET (self), "stale", strategy->optimise && fresh == NULL);
  if (!strategy->optimise)
    {
      list_given (self, document, folds, fresh != NULL ? tl_estimate_outcome (fresh, index) : NULL);
      folds->add_has_menu = true;
      if (strategy->holdings->len < TL_MAX_STRATEGY_HOLDINGS)
        folds->add_label = _ ("Buy, Lease or Reserve");
      return;
    }
  if (newest != NULL && index < newest->outcomes->len)
    list_decided (folds, tl_estimate_outcome (newest, index), index);
  folds->add_label = _ ("Edit a Copy of This Schedule");
}

/* A choice is the key of a count, or a supplier's index and the months of a term or lease. */
static void
offer_supplier (GMenu *menu, const TlPlan *plan, guint index)
{
  const TlSupplier *supplier = tl_plan_supplier (plan, index);
  const TlOwned *system = tl_as_system (supplier);
  const char *name = tl_supplier_get_label (supplier);

  if (system != NULL)
    {
      tl_fold_list_offer (menu, g_strdup_printf (_ ("Buy from %s"), name),
                          g_strdup_printf ("%u 0", index));
      if (system->lease_months > 0)
        tl_fold_list_offer (menu, g_strdup_printf (_ ("Lease from %s"), name),
                            g_strdup_printf ("%u %d", index, system->lease_months));
      return;
    }
  TL_FOR_EACH_ITEM (const TlReservation, term, ((const TlCloud *)supplier)->reservations)
    {
      g_autofree char *length = tl_format_months (term->months);

      tl_fold_list_offer (menu, g_strdup_printf (_ ("Reserve at %s for %s"), name, length),
                          g_strdup_printf ("%u %d", index, term->months));
    }
}

static void
offer (TlFoldList *self, TlDocument *document, GMenu *menu)
{
  const TlPlan *plan = tl_document_get_plan (document);
  g_autoptr (GMenu) searches = g_menu_new ();

  for (guint i = 0; i < tl_plan_count_suppliers (plan); i++)
    if (tl_plan_has_supplier (plan, i))
      offer_supplier (menu, plan, i);
  for (guint i = 0; i < TL_MIX_HOLDINGS; i++)
    if (!is_given (get_count (tl_plan_strategy (plan, get_index (document)), i)))
      tl_fold_list_offer (searches, g_strdup (_ (counts[i].offer)), g_strdup (counts[i].key));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (searches));
}

static void
copy_decided (TlFoldList *self, TlDocument *document)
{
  const TlEstimate *estimate = tl_document_ask_for_estimate (document);

  if (estimate == NULL)
    return;

  g_autoptr (TlPlan) draft = tl_document_copy_plan (document);
  g_autoptr (GError) error = NULL;
  const int copy = tl_strategy_edits_copy_decided (draft, estimate, get_index (document), &error);

  if (copy < 0)
    tl_document_tell (document, "%s", error->message);
  else if (tl_document_commit_or_tell (document, draft))
    tl_document_select (document, "strategies", (guint)copy);
}

static void
add_holding (TlFoldList *self, TlDocument *document, const char *choice)
{
  g_autoptr (TlPlan) draft = tl_document_copy_plan (document);
  const guint index = get_index (document);
  GPtrArray *holdings = tl_plan_strategy (draft, index)->holdings;
  char *rest;
  const TlSupplier *supplier =
      tl_plan_supplier (draft, (guint)g_ascii_strtoull (choice, &rest, 10));
  const int months = (int)g_ascii_strtoll (rest, NULL, 10);
  TlOrder *order = tl_record_new (&tl_order_schema);

  order->from = g_strdup (tl_supplier_get_name (supplier));
  if (tl_as_cloud (supplier) != NULL)
    order->months = months;
  else
    order->lease = months > 0;
  g_ptr_array_add (holdings, order);
  tl_fold_list_commit (
      self, draft, g_strdup_printf ("strategies.%u.holdings.%u.nodes", index, holdings->len - 1));
}

static void
add (TlFoldList *self, TlDocument *document, const char *choice)
{
  if (choice[0] == '\0')
    copy_decided (self, document);
  else if (g_ascii_isdigit (choice[0]))
    add_holding (self, document, choice);
  else
    {
      g_autofree char *key = g_strdup_printf ("strategies.%u.%s", get_index (document), choice);

      if (tl_document_set (document, key, "best", NULL))
        gtk_widget_activate_action (GTK_WIDGET (self), "win.reveal", "s", key);
    }
}

static void
remove_sentence (TlFoldList *self, TlDocument *document, const char *key)
{
  if (tl_fold_list_is_open (self, "holding"))
    {
      tl_fold_list_remove_item (self, document, key);
      return;
    }

  g_autoptr (TlPlan) draft = tl_document_copy_plan (document);
  TlSlot slot;

  tl_plan_find (draft, key, &slot, NULL);
  tl_field_reset (slot.field, tl_slot_open (slot, draft));
  tl_fold_list_commit_removal (self, draft, NULL);
}

static void
tl_sentence_list_class_init (TlSentenceListClass *class)
{
  TL_FOLD_LIST_CLASS (class)->list = list;
  TL_FOLD_LIST_CLASS (class)->offer = offer;
  TL_FOLD_LIST_CLASS (class)->add = add;
  TL_FOLD_LIST_CLASS (class)->remove = remove_sentence;
}

static void
tl_sentence_list_init (TlSentenceList *self)
{
}
