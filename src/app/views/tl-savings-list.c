#include "app/views/tl-savings-list.h"
#include "advice/tl-savings.h"
#include "app/document/tl-derivation.h"
#include "base/tl-format.h"

struct _TlSavingsList
{
  GtkBox parent_instance;
  GtkLabel *headline, *detail;
  GtkListBox *levers, *combined;
  TlSavings *savings;
};

TL_DEFINE_VIEW (TlSavingsList, tl_savings_list, GTK_TYPE_BOX)

static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const TlLever *lever =
      tl_savings_find (TL_SAVINGS_LIST (widget)->savings, g_variant_get_string (parameter, NULL));

  if (lever == NULL || tl_derivation_is_stale (widget))
    return;

  g_autoptr (TlPlan) draft = tl_plan_copy (lever->plan);

  tl_widget_apply (widget, draft, lever->title);
}

static GtkWidget *
make_row (const TlLever *lever)
{
  GtkWidget *row = adw_action_row_new ();
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Apply"), "margin-start", 6,
                                    "valign", GTK_ALIGN_CENTER, NULL);
  g_autofree char *marks = tl_lever_describe_marks (lever, "\n");
  g_autofree char *name = g_strdup_printf (_ ("Apply: %s"), lever->title);

  tl_row_take_title (row, g_strdup (lever->title));
  tl_row_take_subtitle (row, g_strdup (lever->catch));
  if (marks[0] != '\0')
    adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                               g_object_new (GTK_TYPE_LABEL, "label", marks, "justify",
                                             GTK_JUSTIFY_RIGHT, "xalign", 1.0, "css-classes",
                                             (const char *[]){ "assumed", NULL }, NULL));
  tl_row_add_figure (row, tl_format_money (-lever->saving, lever->plan->currency),
                     tl_lever_describe_time (lever));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", lever->id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "savings.apply");
  gtk_widget_set_tooltip_text (button, name);
  tl_widget_set_label (button, name);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), FALSE);
  return row;
}

static void *
find_savings (const TlEstimate *estimate, const void *subject)
{
  return tl_savings_new (estimate->plan, estimate->catalogue, estimate->cancellable);
}

static void
show_savings (void *view, void *result)
{
  TlSavingsList *self = view;
  const TlPlan *plan = tl_document_get_plan (tl_widget_get_document (self));
  const char *name = tl_plan_strategy (plan, tl_plan_get_chosen (plan))->name;
  TlSavings *savings = result;
  const guint count = savings->levers->len;

  g_clear_pointer (&self->savings, tl_savings_free);
  self->savings = savings;
  tl_label_take_text (
      self->headline,
      count > 0 ? g_strdup_printf (
          ngettext ("%u way to save on “%s”", "%u ways to save on “%s”", count), count, name)
                : g_strdup_printf (_ ("No saving was found for “%s”"), name));
  tl_label_take_text (self->detail,
                      count > 1 ? g_strdup (_ ("Each is the whole plan worked out with that one "
                                               "change. They overlap, so they do not add up."))
                                : NULL);
  tl_list_box_clear (self->levers);
  tl_list_box_clear (self->combined);
  for (guint i = 0; i < count; i++)
    gtk_list_box_append (self->levers, make_row (savings->levers->pdata[i]));
  if (savings->combined != NULL)
    gtk_list_box_append (self->combined, make_row (savings->combined));
  gtk_widget_set_visible (GTK_WIDGET (self->levers), count > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->combined), savings->combined != NULL);
}

static void
tl_savings_list_refresh (TlView *view, TlDocument *document)
{
  static const TlDerivationClass derivation = { find_savings, (GDestroyNotify)tl_savings_free,
                                                show_savings };

  tl_derivation_update (view, &derivation, document, NULL, TL_WITHOUT_SIMULATION);
}

static void
tl_savings_list_finalize (GObject *object)
{
  g_clear_pointer (&TL_SAVINGS_LIST (object)->savings, tl_savings_free);
  G_OBJECT_CLASS (tl_savings_list_parent_class)->finalize (object);
}

static void
tl_savings_list_class_init (TlSavingsListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = tl_savings_list_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE ("savings-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, TlSavingsList, headline);
  gtk_widget_class_bind_template_child (widget_class, TlSavingsList, detail);
  gtk_widget_class_bind_template_child (widget_class, TlSavingsList, levers);
  gtk_widget_class_bind_template_child (widget_class, TlSavingsList, combined);
  gtk_widget_class_install_action (widget_class, "savings.apply", "s", apply);
}

static void
tl_savings_list_init (TlSavingsList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
