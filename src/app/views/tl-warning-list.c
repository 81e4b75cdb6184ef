#include "app/views/tl-warning-list.h"

#include "advice/tl-warning.h"
#include "app/widgets/tl-values.h"
#include "plan/tl-plan-check.h"

#define TL_TYPE_WARNING_ROW (tl_warning_row_get_type ())
G_DECLARE_FINAL_TYPE (TlWarningRow, tl_warning_row, TL, WARNING_ROW, GtkBox)

struct _TlWarningRow
{
  GtkBox parent_instance;
  const TlWarning *warning;
  GtkImage *icon;
  GtkLabel *message;
  GtkWidget *fix, *reveal;
};

struct _TlWarningList
{
  GtkBox parent_instance;
  TlDocument *document;
  GPtrArray *warnings;
  GListStore *shown; /* of TlWarning */
  GtkLabel *more;
};

G_DEFINE_FINAL_TYPE (TlWarningRow, tl_warning_row, GTK_TYPE_BOX)
G_DEFINE_FINAL_TYPE (TlWarningList, tl_warning_list, GTK_TYPE_BOX)

static void
on_fix (TlWarningRow *row)
{
  TlDocument *document = TL_WARNING_LIST (gtk_widget_get_parent (GTK_WIDGET (row)))->document;
  g_autoptr (TlPlan) draft = tl_document_copy_plan (document);
  g_autoptr (GError) error = NULL;

  if (tl_warning_apply_fix (row->warning, draft, tl_document_get_catalogue (document), &error))
    tl_document_commit_or_tell (document, draft);
  else
    tl_document_tell (document, "%s", tl_error_without_key (error));
}

static void
on_reveal (TlWarningRow *row)
{
  gtk_widget_activate_action (GTK_WIDGET (row), "win.reveal", "s", row->warning->key);
}

static void
fill_row (TlValuesItem *item, TlWarningRow *row)
{
  const TlWarning *warning = tl_values_item_get (item);
  const bool is_grave = tl_warning_is_grave (warning);

  row->warning = warning;
  gtk_image_set_from_icon_name (row->icon,
                                is_grave ? "dialog-warning-symbolic" : "help-about-symbolic");
  tl_widget_set_class (GTK_WIDGET (row), "grave", is_grave);
  tl_label_take_text (row->message, g_strdup (warning->message));
  tl_label_take_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (row->fix))),
                      g_strdup (warning->fix_label));
  gtk_widget_set_visible (row->fix, warning->fix_label != NULL);
  gtk_widget_set_visible (row->reveal,
                          warning->key != NULL && warning->code != TL_WARNING_UNKNOWN_KEY);
}

static void
tl_warning_row_class_init (TlWarningRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE ("warning.ui"));
  gtk_widget_class_bind_template_child (widget_class, TlWarningRow, icon);
  gtk_widget_class_bind_template_child (widget_class, TlWarningRow, message);
  gtk_widget_class_bind_template_child (widget_class, TlWarningRow, fix);
  gtk_widget_class_bind_template_child (widget_class, TlWarningRow, reveal);
  gtk_widget_class_bind_template_callback (widget_class, on_fix);
  gtk_widget_class_bind_template_callback (widget_class, on_reveal);
}

static void
tl_warning_row_init (TlWarningRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Items come and go only at the end. */
static void
on_items_changed (TlWarningList *self, guint position, guint removed, guint added)
{
  for (guint i = 0; i < removed; i++)
    gtk_box_remove (GTK_BOX (self), gtk_widget_get_prev_sibling (GTK_WIDGET (self->more)));
  for (guint i = position; i < position + added; i++)
    {
      g_autoptr (TlValuesItem) item = g_list_model_get_item (G_LIST_MODEL (self->shown), i);
      TlWarningRow *row = g_object_new (TL_TYPE_WARNING_ROW, NULL);

      fill_row (item, row);
      g_signal_connect_object (item, "changed", G_CALLBACK (fill_row), row, 0);
      gtk_widget_insert_before (GTK_WIDGET (row), GTK_WIDGET (self), GTK_WIDGET (self->more));
    }
}

static void
tl_warning_list_finalize (GObject *object)
{
  TlWarningList *self = TL_WARNING_LIST (object);

  g_clear_object (&self->document);
  g_clear_pointer (&self->warnings, g_ptr_array_unref);
  g_object_unref (self->shown);
  G_OBJECT_CLASS (tl_warning_list_parent_class)->finalize (object);
}

static void
tl_warning_list_class_init (TlWarningListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = tl_warning_list_finalize;
}

static void
tl_warning_list_init (TlWarningList *self)
{
  self->shown = g_list_store_new (TL_TYPE_VALUES_ITEM);
  self->more = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "css-classes",
                             (const char *[]){ "dim-label", "caption", NULL }, NULL);
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, "visible", FALSE,
                NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->more));
  g_signal_connect_swapped (self->shown, "items-changed", G_CALLBACK (on_items_changed), self);
}

void
tl_warning_list_show (TlWarningList *self, TlDocument *document, GPtrArray *warnings, guint most)
{
  const guint shown = MIN (warnings->len, most), rest = warnings->len - shown;
  g_autoptr (GPtrArray) before = self->warnings;

  g_set_object (&self->document, document);
  self->warnings = g_ptr_array_ref (warnings);
  tl_values_update (self->shown, warnings->pdata, shown, NULL);
  tl_label_take_text (self->more, rest > 0 ? g_strdup_printf (
                                      ngettext ("%u more warning", "%u more warnings", rest), rest)
                                           : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), warnings->len > 0);
}
