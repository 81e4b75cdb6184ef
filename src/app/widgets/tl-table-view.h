#pragma once

#include "app/widgets/tl-widget.h"
#include "base/tl-table.h"

#define TL_TYPE_TABLE_VIEW (tl_table_view_get_type ())
G_DECLARE_FINAL_TYPE (TlTableView, tl_table_view, TL, TABLE_VIEW, GtkGrid)

#define TL_NO_ROW 0

/* Row @strong_row stands out. */
void tl_table_view_show (TlTableView *self, const TlTable *table, guint strong_row);
/* The same, and frees @table. */
void tl_table_view_take (TlTableView *self, TlTable *table, guint strong_row);
