/* Unsaved work is kept in the user's state folder, and comes back after a crash. */
#pragma once

#include "app/shell/tl-window.h"

/* Keeps a draft whenever the window's plan has changes, until the window is destroyed. */
void tl_window_keep_drafts (TlWindow *window);

/* Opens a window for each draft that no running program owns. Returns how many. */
guint tl_drafts_restore (GtkApplication *application);
