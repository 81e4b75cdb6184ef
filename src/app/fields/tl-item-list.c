#include "app/fields/tl-item-list.h"

#include "advice/tl-phrases.h"
#include "advice/tl-verdict.h"
#include "base/tl-format.h"
#include "plan/tl-plan-edit.h"
#include "plan/tl-plan-list.h"
#include "plan/tl-presets.h"
#include "schema/tl-field-text.h"

/* A longer list shows this many rows around the selected one, and buttons to turn the page. */
#define PAGE_ROWS 8

struct _TlItemList
{
  AdwPreferencesGroup parent_instance;

  GtkListBox *list;
  GtkWidget *tools, *pager;
  GtkLabel *page_label;
  GPtrArray *rows;
  guint first;
  bool is_quiet;
};

TL_DEFINE_VIEW (TlItemList, tl_item_list, ADW_TYPE_PREFERENCES_GROUP)

static char *
describe_run (const TlRun *run, const TlJob *job)
{
  g_autoptr (TlScratch) parts = tl_scratch_new ();
  g_autoptr (TlScratch) s = tl_scratch_new ();

  if (tl_run_has (run, TL_RUN_SERVES))
    return g_strdup_printf (_ ("%s requests a day · %s at the peak"),
                            tl_keep (s, tl_format_short (run->requests_per_day, 3)),
                            tl_keep (s, tl_format_gpus (job != NULL ? job->run->gpus : NAN)));
  tl_keep (parts, tl_format_gpus (run->gpus));
  if (tl_run_has (run, TL_RUN_IS_LOAD))
    tl_keep (parts, g_strdup_printf (_ ("%s of each day"),
                                     tl_keep (s, tl_format_percent (run->busy_share))));
  else if (job != NULL)
    {
      g_autofree char *repeat = tl_run_describe_repeat (run);

      tl_keep (parts, g_strdup_printf (_ ("%s of work"),
                                       tl_keep (s, tl_format_duration (job->size.work_hours))));
      if (job->copies != 1)
        tl_keep (parts, g_strdup_printf (ngettext ("%s copy", "%s copies", job->copies),
                                         tl_keep (s, tl_format_fixed (job->copies, 0))));
      if (repeat != NULL)
        tl_keep (parts, g_strdup_printf (_ ("every %s"), repeat));
      if (run->after != NULL)
        tl_keep (parts, g_strdup_printf (_ ("after “%s”"), run->after));
    }
  return tl_scratch_join (parts, " · ");
}

static char *
describe_strategy (const TlEstimate *estimate, guint index)
{
  const TlOutcome *outcome = tl_estimate_outcome (estimate, index);
  g_autoptr (TlScratch) parts = tl_scratch_new ();
  g_autofree char *remark = tl_verdict_remark (estimate, index);

  tl_keep (parts, tl_outcome_describe (outcome));
  if (tl_outcome_has_total (outcome))
    tl_keep (parts, tl_format_money_short (outcome->total, estimate->plan->currency));
  if (remark[0] != '\0')
    tl_keep (parts, g_steal_pointer (&remark));
  return tl_scratch_join (parts, " · ");
}

static void
fill_row (GtkWidget *row, TlDocument *document, const char *key, guint index)
{
  const TlPlan *plan = tl_document_get_plan (document);
  const TlEstimate *estimate = tl_document_get_fresh_estimate (document);
  const GPtrArray *items = tl_plan_get_list (plan, key);

  const TlField *identity = tl_plan_get_list_schema (plan, key)->fields;

  tl_row_take_title (row, tl_field_get_text (identity, items->pdata[index], plan->currency));
  if (items == plan->tracking.charges)
    tl_row_take_subtitle (row, tl_charge_describe (items->pdata[index], plan->currency));
  else if (items == plan->tracking.statements)
    tl_row_take_subtitle (
        row, tl_days_describe (((const TlStatement *)items->pdata[index])->days, plan->currency));
  else if (items == plan->costs)
    tl_row_take_subtitle (row, tl_cost_describe (items->pdata[index], plan->currency));
  else if (items == plan->runs)
    tl_row_take_subtitle (
        row, describe_run (items->pdata[index],
                           estimate != NULL ? &estimate->workload->jobs[index] : NULL));
  else if (items == plan->strategies) /* a row that waits keeps its height */
    tl_row_take_subtitle (row,
                          estimate != NULL ? describe_strategy (estimate, index) : g_strdup ("…"));
}

static void
on_row_selected (TlItemList *self, GtkListBoxRow *row)
{
  if (!self->is_quiet && row != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    tl_document_select (tl_widget_get_document (self), tl_view_get_key (self),
                        self->first + (guint)gtk_list_box_row_get_index (row));
}

static void
act (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TlDocument *document = tl_widget_get_document (widget);
  const char *key = tl_view_get_key (widget), *verb = strchr (action, '.') + 1;
  g_autoptr (TlPlan) draft = tl_plan_copy (tl_document_get_plan (document));
  const guint selected = tl_document_get_selection (document, key);
  guint next = selected;

  if (g_str_equal (verb, "add") && gtk_widget_has_css_class (widget, "imports"))
    {
      gtk_widget_activate_action (widget, "win.import", NULL);
      return;
    }
  if (g_str_equal (verb, "add"))
    next = tl_plan_add_item (draft, key);
  else if (g_str_equal (verb, "duplicate"))
    next = tl_plan_duplicate_item (draft, key, selected);
  else if (g_str_equal (verb, "remove"))
    tl_plan_remove_item (draft, key, selected);
  else if (g_str_equal (verb, "up") || g_str_equal (verb, "down"))
    {
      next = g_str_equal (verb, "up") ? selected - 1 : selected + 1;
      tl_plan_move_item (draft, key, selected, next);
    }
  else
    next = g_str_equal (verb, "previous-page") ? TL_ITEM_LIST (widget)->first - PAGE_ROWS
                                               : TL_ITEM_LIST (widget)->first + PAGE_ROWS;
  if (!tl_widget_commit (widget, draft))
    return;
  tl_document_select (document, key, next);

  /* A new item's first input is what the user wants next. */
  g_autofree char *item = g_strdup_printf ("%s.%u", key, next);
  if (g_str_equal (verb, "add") || g_str_equal (verb, "duplicate"))
    gtk_widget_activate_action (widget, "win.reveal", "s", item);
}

static void
tl_item_list_refresh (TlView *view, TlDocument *document)
{
  TlItemList *self = TL_ITEM_LIST (view);
  GtkWidget *widget = GTK_WIDGET (self);
  const char *key = tl_view_get_key (self);
  const TlPlan *plan = tl_document_get_plan (document);
  const GPtrArray *items = tl_plan_get_list (plan, key);
  const guint selected = tl_document_get_selection (document, key);
  const bool only_picks = gtk_widget_has_css_class (widget, "picker");

  self->first = selected - selected % PAGE_ROWS;

  const guint n_rows = MIN (items->len - self->first, PAGE_ROWS);

  self->is_quiet = true;
  while (self->rows->len > n_rows)
    gtk_list_box_remove (self->list, g_ptr_array_steal_index (self->rows, self->rows->len - 1));
  while (self->rows->len < n_rows)
    {
      g_ptr_array_add (self->rows, g_object_new (ADW_TYPE_ACTION_ROW, "activatable", TRUE,
                                                 "title-lines", 1, "subtitle-lines", 2, NULL));
      gtk_list_box_append (self->list, self->rows->pdata[self->rows->len - 1]);
    }
  for (guint i = 0; i < n_rows; i++)
    fill_row (self->rows->pdata[i], document, key, self->first + i);
  gtk_list_box_select_row (
      self->list, gtk_list_box_get_row_at_index (self->list, (int)(selected - self->first)));
  self->is_quiet = false;

  gtk_widget_set_visible (widget, !only_picks || items->len > 1);
  gtk_widget_set_visible (self->tools, !only_picks);
  gtk_widget_set_visible (GTK_WIDGET (self->list), items->len > 0);
  gtk_widget_set_visible (self->pager, items->len > PAGE_ROWS);
  tl_label_take_text (self->page_label, g_strdup_printf (_ ("%u to %u of %u"), self->first + 1,
                                                         self->first + n_rows, items->len));
  gtk_widget_action_set_enabled (widget, "items.add", tl_plan_can_add_item (plan, key));
  gtk_widget_action_set_enabled (widget, "items.duplicate",
                                 items->len > 0 && tl_plan_can_add_item (plan, key)
                                     && !gtk_widget_has_css_class (widget, "imports"));
  gtk_widget_action_set_enabled (widget, "items.remove", tl_plan_can_remove_item (plan, key));
  gtk_widget_action_set_enabled (widget, "items.up", selected > 0);
  gtk_widget_action_set_enabled (widget, "items.down", selected + 1 < items->len);
  gtk_widget_action_set_enabled (widget, "items.previous-page", self->first > 0);
  gtk_widget_action_set_enabled (widget, "items.next-page", self->first + PAGE_ROWS < items->len);
}

static void
tl_item_list_finalize (GObject *object)
{
  g_ptr_array_unref (TL_ITEM_LIST (object)->rows);
  G_OBJECT_CLASS (tl_item_list_parent_class)->finalize (object);
}

static void
tl_item_list_class_init (TlItemListClass *class)
{
  static const char *const actions[] = { "items.add",      "items.duplicate", "items.remove",
                                         "items.up",       "items.down",      "items.previous-page",
                                         "items.next-page" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = tl_item_list_finalize;
  tl_view_class_add_key (class);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE ("item-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, TlItemList, list);
  gtk_widget_class_bind_template_child (widget_class, TlItemList, tools);
  gtk_widget_class_bind_template_child (widget_class, TlItemList, pager);
  gtk_widget_class_bind_template_child (widget_class, TlItemList, page_label);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, act);
}

static void
tl_item_list_init (TlItemList *self)
{
  self->rows = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
