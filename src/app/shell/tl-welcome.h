/* The first page: templates and recent plans. */
#pragma once

#include "app/widgets/tl-widget.h"

#define TL_TYPE_WELCOME (tl_welcome_get_type ())
G_DECLARE_FINAL_TYPE (TlWelcome, tl_welcome, TL, WELCOME, AdwBin)

void tl_welcome_list_recent (TlWelcome *self);
