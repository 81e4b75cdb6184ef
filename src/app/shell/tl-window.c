#include "app/shell/tl-window.h"

#include "app/document/tl-draft.h"
#include "app/document/tl-recent.h"
#include "app/shell/tl-welcome.h"
#include "app/widgets/tl-settings.h"
#include "base/tl-table.h"

#define LONG_SEARCH_MILLISECONDS 400

struct _TlWindow
{
  AdwApplicationWindow parent_instance;

  TlDocument *document;
  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  TlWelcome *welcome;
  TlEditor *editor;
  GtkWidget *resume, *history, *outputs, *stop;
  guint pending_stop;
  AdwToast *undo_toast, *last_toast;
  const TlPlan *undo_plan; /* only compared */
  GMenu *recent_menu;
};

G_DEFINE_FINAL_TYPE (TlWindow, tl_window, ADW_TYPE_APPLICATION_WINDOW)

static void
update_title (TlWindow *self, bool is_editing)
{
  const TlPlan *plan = tl_document_get_plan (self->document);
  const char *path = tl_document_get_path (self->document);
  g_autofree char *name = tl_text_one_line (is_editing ? tl_plan_get_title (plan) : "Trainledger");
  g_autofree char *title =
      g_strconcat (is_editing && tl_document_is_modified (self->document) ? "• " : "", name, NULL);
  g_autofree char *file = !is_editing    ? NULL
                          : path != NULL ? g_filename_display_basename (path)
                                         : g_strdup (_ ("Not saved yet"));

  adw_window_title_set_title (self->title, title);
  adw_window_title_set_subtitle (self->title, file);
  if (g_strcmp0 (gtk_window_get_title (GTK_WINDOW (self)), title) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
}

static gboolean
offer_stop (gpointer data)
{
  TlWindow *self = data;

  self->pending_stop = 0;
  gtk_widget_set_visible (self->stop, TRUE);
  return G_SOURCE_REMOVE;
}

static void
update_stop (TlWindow *self)
{
  if (!tl_document_is_searching (self->document))
    {
      g_clear_handle_id (&self->pending_stop, g_source_remove);
      gtk_widget_set_visible (self->stop, FALSE);
    }
  else if (self->pending_stop == 0)
    self->pending_stop = g_timeout_add (LONG_SEARCH_MILLISECONDS, offer_stop, self);
}

static void
withdraw_undo (TlWindow *self)
{
  if (self->undo_toast != NULL)
    adw_toast_dismiss (self->undo_toast);
  g_clear_weak_pointer (&self->undo_toast);
}

static void
update (TlWindow *self)
{
  const bool is_editing = self->editor != NULL
                          && gtk_stack_get_visible_child (self->stack) == GTK_WIDGET (self->editor);

  update_title (self, is_editing);
  update_stop (self);
  if (tl_document_get_plan (self->document) != self->undo_plan)
    withdraw_undo (self);
  tl_window_update_actions (self, is_editing);
  gtk_widget_set_visible (self->resume, !is_editing && self->editor != NULL);
  gtk_widget_set_visible (self->history, is_editing);
  gtk_widget_set_visible (self->outputs, is_editing);
  if (is_editing)
    tl_view_refresh (GTK_WIDGET (self->editor), self->document);
}

static void
add_menu_item (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GString) text = g_string_new (label);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (text, "_", "__", 0); /* a menu would take it for a mnemonic */
  item = g_menu_item_new (text->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

static void
list_recent (GtkMenuButton *button, gpointer data)
{
  TlWindow *self = data;
  g_auto (GStrv) paths = tl_recent_list ();

  g_menu_remove_all (self->recent_menu);
  for (char **path = paths; *path != NULL; path++)
    {
      g_autofree char *name = g_filename_display_basename (*path);

      add_menu_item (self->recent_menu, name, "win.open-path", g_variant_new_bytestring (*path));
    }
}

static bool
is_primary_menu (GtkWidget *widget, const void *data)
{
  return GTK_IS_MENU_BUTTON (widget) && gtk_menu_button_get_primary (GTK_MENU_BUTTON (widget));
}

static gboolean
tl_window_close_request (GtkWindow *window)
{
  return !tl_window_may_close (TL_WINDOW (window))
         || GTK_WINDOW_CLASS (tl_window_parent_class)->close_request (window);
}

static void
tl_window_dispose (GObject *object)
{
  g_signal_handlers_disconnect_by_data (TL_WINDOW (object)->document, object);
  g_clear_handle_id (&TL_WINDOW (object)->pending_stop, g_source_remove);
  g_clear_weak_pointer (&TL_WINDOW (object)->undo_toast);
  g_clear_weak_pointer (&TL_WINDOW (object)->last_toast);
  G_OBJECT_CLASS (tl_window_parent_class)->dispose (object);
}

static void
tl_window_finalize (GObject *object)
{
  g_object_unref (TL_WINDOW (object)->document);
  G_OBJECT_CLASS (tl_window_parent_class)->finalize (object);
}

static void
tl_window_class_init (TlWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = tl_window_dispose;
  G_OBJECT_CLASS (class)->finalize = tl_window_finalize;
  GTK_WINDOW_CLASS (class)->close_request = tl_window_close_request;
  g_type_ensure (TL_TYPE_WELCOME);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE ("window.ui"));
  gtk_widget_class_bind_template_child (widget_class, TlWindow, title);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, resume);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, history);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, outputs);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, stop);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, recent_menu);
}

static void
tl_window_init (TlWindow *self)
{
  self->document = tl_document_new ();
  tl_window_add_actions (self);
  tl_window_accept_drops (self);
  tl_window_keep_drafts (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (
      GTK_MENU_BUTTON (tl_widget_find (GTK_WIDGET (self), is_primary_menu, NULL)), list_recent,
      self, NULL);
  tl_settings_bind ("window-width", self, "default-width");
  tl_settings_bind ("window-height", self, "default-height");
  tl_settings_bind ("window-maximized", self, "maximized");
  g_signal_connect_swapped (self->document, "changed", G_CALLBACK (update), self);
  update (self);
}

TlWindow *
tl_window_new (GtkApplication *application)
{
  return g_object_new (TL_TYPE_WINDOW, "application", application, NULL);
}

TlDocument *
tl_window_get_document (TlWindow *self)
{
  return self->document;
}
TlEditor *
tl_window_get_editor (TlWindow *self)
{
  return self->editor;
}
static void
on_toast_dismissed (AdwToast *toast, TlWindow *self)
{
  if (self->last_toast == toast)
    g_clear_weak_pointer (&self->last_toast);
}

void
tl_window_add_toast (TlWindow *self, AdwToast *toast)
{
  /* News does not wait behind older news, unless that has a button. */
  if (self->last_toast != NULL && adw_toast_get_button_label (self->last_toast) == NULL)
    adw_toast_dismiss (self->last_toast);
  g_set_weak_pointer (&self->last_toast, toast);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (on_toast_dismissed), self, 0);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

void
tl_window_offer_undo (TlWindow *self, AdwToast *toast)
{
  withdraw_undo (self);
  g_set_weak_pointer (&self->undo_toast, toast);
  self->undo_plan = tl_document_get_plan (self->document);
  adw_toast_set_button_label (toast, _ ("_Undo"));
  adw_toast_set_action_name (toast, "win.undo");
  tl_window_add_toast (self, toast);
}

void
tl_window_show_welcome (TlWindow *self)
{
  tl_welcome_list_recent (self->welcome);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->welcome));
  update (self);
}

void
tl_window_show_editor (TlWindow *self)
{
  if (self->editor == NULL)
    {
      self->editor = g_object_new (TL_TYPE_EDITOR, NULL);
      gtk_stack_add_child (self->stack, GTK_WIDGET (self->editor));
    }
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->editor));
  update (self);
}
