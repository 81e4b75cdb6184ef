/* Menus of ready-made things to put into the plan. */
#pragma once

#include "app/document/tl-view.h"

/* A button that offers the sourced figures for the input at @key. */
GtkWidget *tl_menus_new_rates_button (const char *key);

/* Makes @button offer the starters for cost lines. */
void tl_menus_offer_starters (GtkMenuButton *button);

/* Makes @button offer the spot markets. */
void tl_menus_offer_markets (GtkMenuButton *button);
