#include "app/document/tl-view.h"

#include "app/shell/tl-window.h"
#include "plan/tl-plan-check.h"

#define KEY_DATA "tl-key"

typedef struct
{
  guint views, visible;
} Census;

G_DEFINE_INTERFACE (TlView, tl_view, GTK_TYPE_WIDGET)

static Census
refresh_tree (GtkWidget *widget, TlDocument *document)
{
  Census census = { 0, 0 };

  if (TL_IS_VIEW (widget))
    {
      TL_VIEW_GET_IFACE (widget)->refresh (TL_VIEW (widget), document);
      return (Census){ 1, gtk_widget_get_visible (widget) };
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      /* A stack's other pages are refreshed when they are shown. */
      const Census inner = gtk_widget_get_child_visible (child) || !GTK_IS_STACK (widget)
                               ? refresh_tree (child, document)
                               : (Census){ 0, 0 };

      census.views += inner.views;
      census.visible += inner.visible;
    }
  if (census.views > 0 && (ADW_IS_EXPANDER_ROW (widget) || ADW_IS_PREFERENCES_GROUP (widget)))
    gtk_widget_set_visible (widget, census.visible > 0);
  return census;
}

static void
set_key (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  g_object_set_data_full (object, KEY_DATA, g_value_dup_string (value), g_free);
}

static void
tl_view_default_init (TlViewInterface *interface)
{
}

void
tl_view_refresh (GtkWidget *widget, TlDocument *document)
{
  refresh_tree (widget, document);
}

void
tl_view_refresh_children (GtkWidget *widget, TlDocument *document)
{
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    refresh_tree (child, document);
}

void
tl_view_class_add_key (gpointer class)
{
  G_OBJECT_CLASS (class)->set_property = set_key;
  g_object_class_install_property (
      class, 1,
      g_param_spec_string ("key", NULL, NULL, NULL,
                           G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

const char *
tl_view_get_key (gpointer view)
{
  return g_object_get_data (view, KEY_DATA);
}

TlWindow *
tl_widget_get_window (gpointer widget)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));

  while (window != NULL && !TL_IS_WINDOW (window))
    window = gtk_window_get_transient_for (window);
  return TL_WINDOW (window);
}

TlDocument *
tl_widget_get_document (gpointer widget)
{
  return tl_window_get_document (tl_widget_get_window (widget));
}

void
tl_widget_toast (gpointer widget, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *markup = tl_markup_take_text (g_strdup_vprintf (format, arguments));
  va_end (arguments);
  tl_window_add_toast (tl_widget_get_window (widget), adw_toast_new (markup));
}

bool
tl_widget_commit (gpointer widget, TlPlan *draft)
{
  GtkRoot *root = gtk_widget_get_root (widget); /* the commit may rebuild the widget's list */
  g_autoptr (GError) error = NULL;

  if (tl_document_commit (tl_widget_get_document (root), draft, &error))
    return true;
  tl_widget_toast (root, "%s", tl_error_without_key (error));
  return false;
}

void
tl_widget_apply (gpointer widget, TlPlan *draft, const char *what)
{
  TlWindow *window = tl_widget_get_window (widget);
  const TlPlan *before = tl_document_get_plan (tl_window_get_document (window));
  g_autofree char *markup = tl_markup_take_text (g_strdup_printf (_ ("Applied: %s"), what));

  if (tl_widget_commit (window, draft)
      && tl_document_get_plan (tl_window_get_document (window)) != before)
    tl_window_offer_undo (window, adw_toast_new (markup));
}

const TlCatalogue *
tl_widget_get_catalogue (gpointer widget)
{
  return tl_document_get_catalogue (tl_widget_get_document (widget));
}

void
tl_windows_reload_catalogue (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *window = windows; window != NULL; window = window->next)
    if (TL_IS_WINDOW (window->data))
      tl_document_reload_catalogue (tl_window_get_document (window->data));
}
