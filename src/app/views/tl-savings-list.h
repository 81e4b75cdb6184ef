/* The savings for the chosen strategy, each with a button that applies it. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_SAVINGS_LIST (tl_savings_list_get_type ())
G_DECLARE_FINAL_TYPE (TlSavingsList, tl_savings_list, TL, SAVINGS_LIST, GtkBox)
