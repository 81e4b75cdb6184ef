#include "app/tl-view.h"

#include "app/tl-window.h"
#include "base/tl-table.h"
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

static char *
take_as_markup (char *text)
{
  g_autofree char *owned = text;
  g_autofree char *line = tl_text_one_line (owned != NULL ? owned : "");

  return g_markup_escape_text (line, -1);
}

static gboolean
on_figure_activated (GtkWidget *label, const char *link)
{
  gtk_widget_activate_action (label, "win.explain", "s", link);
  return TRUE;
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
  g_autofree char *markup = take_as_markup (g_strdup_vprintf (format, arguments));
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
  g_autofree char *markup = take_as_markup (g_strdup_printf (_ ("Applied: %s"), what));

  if (tl_widget_commit (window, draft)
      && tl_document_get_plan (tl_window_get_document (window)) != before)
    tl_window_offer_undo (window, adw_toast_new (markup));
}

GtkWidget *
tl_widget_find (GtkWidget *root, bool (*test) (GtkWidget *widget, const void *data),
                const void *data)
{
  GtkWidget *found = test (root, data) ? root : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = tl_widget_find (child, test, data);
  return found;
}

void
tl_widget_set_class (gpointer widget, const char *css_class, bool on)
{
  (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, css_class);
}

void
tl_widget_set_label (gpointer widget, const char *accessible_label)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, accessible_label, -1);
}

void
tl_label_take_text (GtkLabel *label, char *text)
{
  g_autofree char *owned = text;
  g_autofree char *line = tl_text_one_line (owned != NULL ? owned : "");

  if (gtk_label_get_use_markup (label) || !g_str_equal (gtk_label_get_text (label), line))
    gtk_label_set_text (label, line);
  gtk_widget_set_visible (GTK_WIDGET (label), line[0] != '\0');
}

void
tl_label_take_figure (GtkLabel *label, char *text, char *link)
{
  g_autofree char *target = link;

  if (target == NULL || text == NULL)
    {
      tl_label_take_text (label, text);
      return;
    }
  if (!gtk_widget_has_css_class (GTK_WIDGET (label), "figure"))
    g_signal_connect (label, "activate-link", G_CALLBACK (on_figure_activated), NULL);
  gtk_widget_add_css_class (GTK_WIDGET (label), "figure");

  g_autofree char *shown = take_as_markup (text);
  g_autofree char *hint = g_markup_escape_text (_ ("Show the Working"), -1);
  g_autofree char *markup =
      g_strdup_printf ("<a href=\"%s\" title=\"%s\">%s</a>", target, hint, shown);

  if (!g_str_equal (gtk_label_get_label (label), markup))
    gtk_label_set_markup (label, markup);
  gtk_widget_set_visible (GTK_WIDGET (label), TRUE);
}

void
tl_row_take_title (gpointer row, char *text)
{
  g_autofree char *markup = take_as_markup (text);

  adw_preferences_row_set_title (row, markup);
}

void
tl_row_take_subtitle (gpointer row, char *text)
{
  g_autofree char *markup = take_as_markup (text);

  adw_action_row_set_subtitle (row, markup);
}

void
tl_row_add_figure (gpointer row, char *figure, char *note)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                              GTK_ALIGN_CENTER, "width-request", 104, NULL);
  GtkLabel *first = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "css-classes",
                                  (const char *[]){ "heading", "numeric", NULL }, NULL);
  GtkLabel *second = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "css-classes",
                                   (const char *[]){ "caption", "dim-label", NULL }, NULL);

  tl_label_take_text (first, figure);
  tl_label_take_text (second, note);
  gtk_box_append (box, GTK_WIDGET (first));
  gtk_box_append (box, GTK_WIDGET (second));
  adw_action_row_add_suffix (row, GTK_WIDGET (box));
}

void
tl_list_box_clear (GtkListBox *list)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, 0)) != NULL;)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}
