#pragma once

#include "app/shell/tl-editor.h"
#include "catalogue/tl-models.h"
#include "import/tl-import.h"

#define TL_TYPE_WINDOW (tl_window_get_type ())
G_DECLARE_FINAL_TYPE (TlWindow, tl_window, TL, WINDOW, AdwApplicationWindow)

TlWindow *tl_window_new (GtkApplication *application);

TlDocument *tl_window_get_document (TlWindow *self);
TlEditor *tl_window_get_editor (TlWindow *self); /* NULL until there is a plan */
void tl_window_add_toast (TlWindow *self, AdwToast *toast);

/* Shows @toast with an Undo button, until the plan changes again. */
void tl_window_offer_undo (TlWindow *self, AdwToast *toast);

/* The welcome page leaves an open plan as it is. */
void tl_window_show_welcome (TlWindow *self);
void tl_window_show_editor (TlWindow *self);

/* In tl-window-files.c. Whatever would lose changes asks first. */
void tl_window_open (TlWindow *self, const char *path);
void tl_window_start_template (TlWindow *self, const char *id);
void tl_window_ask_to_open (TlWindow *self);
void tl_window_save (TlWindow *self, bool under_new_name);
bool tl_window_may_close (TlWindow *self);

/* In tl-window-import.c. A model goes into the selected run, a plan is opened, and the rest is
 * previewed. @window may be a preview, which stays until the new one is ready. @options may be
 * NULL. */
void tl_window_import (gpointer window, const char *path, const TlImportOptions *options);
void tl_window_ask_to_import (TlWindow *self);
void tl_window_take_model (TlWindow *self, const TlModel *model);
void tl_window_accept_drops (TlWindow *self);

/* In tl-window-actions.c. */
void tl_window_add_actions (TlWindow *self);
void tl_window_update_actions (TlWindow *self, bool is_editing);
