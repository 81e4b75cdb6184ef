#include "app/views/tl-warning-list.h"

#include "advice/tl-warning.h"
#include "plan/tl-plan-check.h"

typedef struct
{
  GtkWidget *box;
  GtkImage *icon;
  GtkLabel *message;
  GtkButton *fix, *reveal;
} Item;

struct _TlWarningList
{
  GtkBox parent_instance;

  GPtrArray *warnings;
  GArray *items;
  GtkLabel *more;
};

G_DEFINE_FINAL_TYPE (TlWarningList, tl_warning_list, GTK_TYPE_BOX)

static void
act (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_ref (TL_WARNING_LIST (widget)->warnings);
  const TlWarning *warning = warnings->pdata[g_variant_get_uint32 (parameter)];
  g_autoptr (TlPlan) draft = tl_plan_copy (tl_document_get_plan (tl_widget_get_document (widget)));
  g_autoptr (GError) error = NULL;

  if (g_str_equal (action, "warnings.reveal"))
    gtk_widget_activate_action (widget, "win.reveal", "s", warning->key);
  else if (tl_warning_apply_fix (warning, draft, tl_widget_get_catalogue (widget), &error))
    tl_widget_commit (widget, draft);
  else
    tl_widget_toast (widget, "%s", tl_error_without_key (error));
}

static void
add_item (TlWarningList *self)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TL_RESOURCE ("warning.ui"));
  const Item item = {
    GTK_WIDGET (gtk_builder_get_object (builder, "box")),
    GTK_IMAGE (gtk_builder_get_object (builder, "icon")),
    GTK_LABEL (gtk_builder_get_object (builder, "message")),
    GTK_BUTTON (gtk_builder_get_object (builder, "fix")),
    GTK_BUTTON (gtk_builder_get_object (builder, "reveal")),
  };

  gtk_actionable_set_action_target (GTK_ACTIONABLE (item.fix), "u", self->items->len);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (item.reveal), "u", self->items->len);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (item.fix), "warnings.fix");
  gtk_actionable_set_action_name (GTK_ACTIONABLE (item.reveal), "warnings.reveal");
  gtk_widget_insert_before (item.box, GTK_WIDGET (self), GTK_WIDGET (self->more));
  g_array_append_val (self->items, item);
}

static void
fill_item (const Item *item, const TlWarning *warning)
{
  gtk_widget_set_visible (item->box, warning != NULL);
  if (warning == NULL)
    return;
  gtk_image_set_from_icon_name (item->icon, tl_warning_is_grave (warning)
                                                ? "dialog-warning-symbolic"
                                                : "help-about-symbolic");
  tl_widget_set_class (item->box, "grave", tl_warning_is_grave (warning));
  tl_label_take_text (item->message, g_strdup (warning->message));
  gtk_widget_set_visible (GTK_WIDGET (item->fix), warning->fix_label != NULL);
  if (warning->fix_label != NULL)
    tl_label_take_text (GTK_LABEL (gtk_button_get_child (item->fix)),
                        g_strdup (warning->fix_label));
  gtk_widget_set_visible (GTK_WIDGET (item->reveal),
                          warning->key != NULL && warning->code != TL_WARNING_UNKNOWN_KEY);
}

static void
tl_warning_list_finalize (GObject *object)
{
  g_clear_pointer (&TL_WARNING_LIST (object)->warnings, g_ptr_array_unref);
  g_array_unref (TL_WARNING_LIST (object)->items);
  G_OBJECT_CLASS (tl_warning_list_parent_class)->finalize (object);
}

static void
tl_warning_list_class_init (TlWarningListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = tl_warning_list_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (class), "warnings.fix", "u", act);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (class), "warnings.reveal", "u", act);
}

static void
tl_warning_list_init (TlWarningList *self)
{
  self->items = g_array_new (FALSE, FALSE, sizeof (Item));
  self->more = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "css-classes",
                             (const char *[]){ "dim-label", "caption", NULL }, NULL);
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, "visible", FALSE,
                NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->more));
}

void
tl_warning_list_show (TlWarningList *self, GPtrArray *warnings, guint most)
{
  const guint shown = MIN (warnings->len, most), rest = warnings->len - shown;

  g_ptr_array_ref (warnings);
  g_clear_pointer (&self->warnings, g_ptr_array_unref);
  self->warnings = warnings;
  while (self->items->len < shown)
    add_item (self);
  for (guint i = 0; i < self->items->len; i++)
    fill_item (&g_array_index (self->items, Item, i), i < shown ? warnings->pdata[i] : NULL);
  tl_label_take_text (self->more, rest > 0 ? g_strdup_printf (
                                      ngettext ("%u more warning", "%u more warnings", rest), rest)
                                           : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), warnings->len > 0);
}
