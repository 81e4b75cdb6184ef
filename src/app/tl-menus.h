/* Menus of ready-made things to put into the plan. */
#pragma once

#include "app/tl-view.h"

/* A button that offers the sourced figures for the input at @key. */
GtkWidget *tl_rates_button_new (const char *key);

/* Makes @button offer the starters for cost lines. */
void tl_starters_button_fill (GtkMenuButton *button);

/* Makes @button offer the spot markets. */
void tl_markets_button_fill (GtkMenuButton *button);
