#include "app/fields/tl-range-list.h"
#include "app/fields/tl-field-entry.h"
#include "base/tl-format.h"
#include "base/tl-statistics.h"
#include "base/tl-table.h"
#include "plan/tl-range.h"

#define NOTE_DATA "tl-note"
#define MOST_ROWS 100
#define MOST_CHOICES 1000

struct _TlRangeList
{
  AdwPreferencesGroup parent_instance;
  GtkListBox *list;
  GtkDropDown *adder;
  char *shown, *offered; /* the keys and labels that the two were made from */
  TlScratch *choices;    /* keys */
  guint pending_add;
};

TL_DEFINE_VIEW (TlRangeList, tl_range_list, ADW_TYPE_PREFERENCES_GROUP)

static void
edit (TlRangeList *self, const char *key, bool adds)
{
  g_autoptr (TlPlan) draft = tl_plan_copy (tl_document_get_plan (tl_widget_get_document (self)));
  TlSlot slot;

  if (!tl_plan_find (draft, key, &slot, NULL))
    return;
  if (adds)
    tl_input_own_range (draft, slot);
  else
    tl_input_remove_range (draft, slot);
  tl_widget_commit (self, draft);
}

static void
remove_range (GtkWidget *widget, const char *action, GVariant *key)
{
  edit (TL_RANGE_LIST (widget), g_variant_get_string (key, NULL), false);
}

static gboolean
add_chosen (gpointer data)
{
  TlRangeList *self = data;
  const guint index = gtk_drop_down_get_selected (self->adder);

  self->pending_add = 0;
  if (index > 0 && index <= self->choices->len)
    edit (self, self->choices->pdata[index - 1], true);
  return G_SOURCE_REMOVE;
}

/* The edit changes the drop-down's list, which it must not see while it is still picking. */
static void
on_chosen (TlRangeList *self)
{
  if (self->pending_add == 0 && gtk_drop_down_get_selected (self->adder) > 0)
    self->pending_add = g_idle_add_full (G_PRIORITY_HIGH, add_chosen, self, NULL);
}

/* "runs.0.ranges.2" for the range of "runs.0.tokens". */
static char *
get_range_key (const TlInput *input)
{
  guint index = 0;

  g_ptr_array_find (((const TlRecord *)input->slot.record)->ranges,
                    tl_input_get_range (input->slot), &index);
  return g_strdup_printf ("%.*sranges.%u",
                          (int)(strlen (input->key) - strlen (input->slot.field->key)), input->key,
                          index);
}

static void
show_note (GtkWidget *row)
{
  GtkWidget *refused = tl_widget_find (row, tl_field_entry_is_refused, NULL);

  tl_row_take_subtitle (row, g_strdup (refused != NULL
                                           ? tl_field_entry_get_problem (TL_FIELD_ENTRY (refused))
                                           : g_object_get_data (G_OBJECT (row), NOTE_DATA)));
  tl_widget_set_class (row, "refused", refused != NULL);
}

static GtkWidget *
make_row (const TlInput *input)
{
  AdwActionRow *row = ADW_ACTION_ROW (adw_action_row_new ());
  g_autofree char *range = get_range_key (input);
  g_autofree char *name = g_strdup_printf (_ ("Remove the Range of %s"), input->label);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "tooltip-text", name,
                    "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  tl_row_take_title (row, g_strdup (input->label));
  for (int side = 0; side < 2; side++)
    {
      g_autofree char *key = g_strconcat (range, side == 0 ? ".low" : ".high", NULL);

      GtkWidget *entry = g_object_new (TL_TYPE_FIELD_ENTRY, "key", key, "width-chars", 12,
                                       "max-width-chars", 12, NULL);

      g_signal_connect_swapped (entry, "judged", G_CALLBACK (show_note), row);
      adw_action_row_add_suffix (row, entry);
      adw_action_row_add_suffix (row, side == 0 ? gtk_label_new (_ ("to")) : button);
    }
  tl_widget_set_label (button, name);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", input->key);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "ranges.remove");
  gtk_widget_set_focusable (GTK_WIDGET (row), FALSE);
  return GTK_WIDGET (row);
}

/* Keeps @parts in *@last, and returns whether they differ from what was there. */
static bool
remember (char **last, const TlScratch *parts)
{
  g_autofree char *before = *last;

  *last = tl_scratch_join (parts, "\n");
  return g_strcmp0 (before, *last) != 0;
}

static void
refresh_rows (TlRangeList *self, const TlPlan *plan)
{
  g_autoptr (GArray) inputs = tl_plan_list_inputs (plan, true);
  g_autoptr (TlScratch) parts = tl_scratch_new ();
  const guint count = MIN (inputs->len, MOST_ROWS);

  for (guint i = 0; i < count; i++)
    {
      tl_keep (parts, get_range_key (&g_array_index (inputs, TlInput, i)));
      tl_keep (parts, g_strdup (g_array_index (inputs, TlInput, i).label));
    }
  if (remember (&self->shown, parts))
    {
      tl_list_box_clear (self->list);
      for (guint i = 0; i < count; i++)
        gtk_list_box_append (self->list, make_row (&g_array_index (inputs, TlInput, i)));
    }
  for (guint i = 0; i < count; i++)
    {
      const TlSlot slot = g_array_index (inputs, TlInput, i).slot;
      g_autofree char *value = tl_quantity_format (
          tl_round_to_figures (tl_field_get_number (slot.field, slot.record), 4), slot.field->unit,
          plan->currency);

      GtkWidget *row = GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, (int)i));
      const double number = tl_field_get_number (slot.field, slot.record);
      const TlPoint bounds = tl_input_get_bounds (slot);

      g_object_set_data_full (
          G_OBJECT (row), NOTE_DATA,
          g_strdup_printf (number < bounds.x || number > bounds.y
                               ? _ ("Planned at %s, which is outside the range.")
                           : tl_input_get_range (slot)->assumed
                               ? _ ("Planned at %s. The range is an assumption.")
                               : _ ("Planned at %s"),
                           value),
          g_free);
      show_note (row);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->list), count > 0);
}

static void
refresh_choices (TlRangeList *self, const TlPlan *plan)
{
  g_autoptr (GArray) inputs = tl_plan_list_inputs (plan, false);
  g_autoptr (TlScratch) labels = tl_scratch_new ();

  g_ptr_array_set_size (self->choices, 0);
  tl_keep (labels, g_strdup (_ ("Add a Range…")));
  for (guint i = 0; i < inputs->len && self->choices->len < MOST_CHOICES; i++)
    {
      const TlInput *input = &g_array_index (inputs, TlInput, i);

      if (tl_input_get_range (input->slot) != NULL)
        continue;
      tl_keep (self->choices, g_strdup (input->key));
      tl_keep (labels, tl_text_shorten (input->label, 48));
    }
  if (!remember (&self->offered, labels))
    return;
  g_ptr_array_add (labels, NULL);

  g_autoptr (GtkStringList) model = gtk_string_list_new ((const char *const *)labels->pdata);

  gtk_drop_down_set_model (self->adder, G_LIST_MODEL (model));
}

static void
tl_range_list_refresh (TlView *view, TlDocument *document)
{
  TlRangeList *self = TL_RANGE_LIST (view);

  refresh_rows (self, tl_document_get_plan (document));
  refresh_choices (self, tl_document_get_plan (document));
  tl_view_refresh_children (GTK_WIDGET (self->list), document);
}

static void
tl_range_list_finalize (GObject *object)
{
  TlRangeList *self = TL_RANGE_LIST (object);

  g_clear_handle_id (&self->pending_add, g_source_remove);
  g_ptr_array_unref (self->choices);
  g_free (self->shown);
  g_free (self->offered);
  G_OBJECT_CLASS (tl_range_list_parent_class)->finalize (object);
}

static void
tl_range_list_class_init (TlRangeListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = tl_range_list_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE ("range-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, TlRangeList, list);
  gtk_widget_class_bind_template_child (widget_class, TlRangeList, adder);
  gtk_widget_class_install_action (widget_class, "ranges.remove", "s", remove_range);
}

static void
tl_range_list_init (TlRangeList *self)
{
  g_autoptr (GtkExpression) label =
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");

  self->choices = tl_scratch_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_down_set_expression (self->adder, label);
  g_signal_connect_object (self->adder, "notify::selected", G_CALLBACK (on_chosen), self,
                           G_CONNECT_SWAPPED);
}
