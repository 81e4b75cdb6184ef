/* A view is a widget that shows part of the document. Pages are plain trees of widgets; after every
 * change the views in the visible page are refreshed. */
#pragma once

#include "app/document/tl-document.h"
#include "app/widgets/tl-widget.h"

#define TL_RESOURCE(name) "/io/github/trainledger/Trainledger/" name

#define TL_TYPE_VIEW (tl_view_get_type ())
G_DECLARE_INTERFACE (TlView, tl_view, TL, VIEW, GtkWidget)

struct _TlViewInterface
{
  GTypeInterface parent_interface;

  void (*refresh) (TlView *self, TlDocument *document);
};

/* Defines a final type that is a view, refreshed by type_name_refresh(). */
#define TL_DEFINE_VIEW(TypeName, type_name, PARENT) \
  static void type_name##_refresh (TlView *view, TlDocument *document); \
  static void type_name##_view_init (TlViewInterface *view) \
  { \
    view->refresh = type_name##_refresh; \
  } \
  G_DEFINE_FINAL_TYPE_WITH_CODE (TypeName, type_name, PARENT, \
                                 G_IMPLEMENT_INTERFACE (TL_TYPE_VIEW, type_name##_view_init))

/* Refreshes @widget if it is a view, else the views within it. A group or expander whose views are
 * all hidden is hidden too. */
void tl_view_refresh (GtkWidget *widget, TlDocument *document);
void tl_view_refresh_children (GtkWidget *widget, TlDocument *document);

/* Gives a view the property "key", with which a template says what it shows. */
void tl_view_class_add_key (gpointer class);
const char *tl_view_get_key (gpointer view);

/* For actions and callbacks: the window that the widget is in, or that its dialog is above. */
struct _TlWindow *tl_widget_get_window (gpointer widget);
TlDocument *tl_widget_get_document (gpointer widget);
const TlCatalogue *tl_widget_get_catalogue (gpointer widget);
/* After the personal catalogue has changed. */
void tl_windows_reload_catalogue (void);
void tl_widget_toast (gpointer widget, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Commits @draft as one step, or says in a toast why not. */
bool tl_widget_commit (gpointer widget, TlPlan *draft);

/* The same, with a toast that names the change and offers to undo it. */
void tl_widget_apply (gpointer widget, TlPlan *draft, const char *what);
