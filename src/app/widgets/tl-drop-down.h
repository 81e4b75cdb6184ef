#pragma once

#include "app/widgets/tl-widget.h"

/* Gives it a new list, with the first selected, unless it has those @labels already. */
void tl_drop_down_set_labels (GtkDropDown *drop_down, const GPtrArray *labels);
