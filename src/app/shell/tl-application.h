#pragma once

#include "app/shell/tl-window.h"

#define TL_TYPE_APPLICATION (tl_application_get_type ())
G_DECLARE_FINAL_TYPE (TlApplication, tl_application, TL, APPLICATION, AdwApplication)

GApplication *tl_application_new (GApplicationFlags flags);

/* A window with no plan yet, to be presented. */
TlWindow *tl_application_add_window (TlApplication *self);

/* Opens a window for each draft that no running program owns. Returns how many. */
guint tl_application_restore_drafts (TlApplication *self);
