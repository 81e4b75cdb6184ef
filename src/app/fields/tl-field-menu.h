/* An input that is picked from a list: a choice, a word, a GPU, or the name of another item. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_FIELD_MENU (tl_field_menu_get_type ())
G_DECLARE_FINAL_TYPE (TlFieldMenu, tl_field_menu, TL, FIELD_MENU, AdwBin)

bool tl_field_menu_suits (const TlField *field);
