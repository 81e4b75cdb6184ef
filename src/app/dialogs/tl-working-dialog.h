#pragma once

#include "app/shell/tl-window.h"

/* Shows the working behind the figure that @link names. */
void tl_working_dialog_show (TlWindow *window, const char *link);
