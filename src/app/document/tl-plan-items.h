/* A list of the plan as a GListModel. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/tl-document.h"

/* Follows the list at @key, such as "runs" or "strategies.*.holdings". Each item is a
 * GtkStringObject with a full key, such as "runs.2". It stands for that place in the list, so edits
 * keep it, and its row, for as long as the place exists. */
GListModel *tl_plan_items_new (TlDocument *document, const char *key);
