/* Updating a plan's prices: the effect first, and then the question. */
#pragma once

#include "app/document/tl-view.h"

void tl_price_update_begin (GtkWindow *window, TlDocument *document);
