/* A table fitted to a page's width, to be placed row by row. */
#pragma once

#include "base/tl-table.h"
#include "plot/tl-scene.h"

typedef struct TlPageTable TlPageTable;

/* @scene is only for measuring. It and @table must outlast the result. */
TlPageTable *tl_page_table_new (const TlScene *scene, const TlTable *table, guint strong_row,
                                double width);
void tl_page_table_free (TlPageTable *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlPageTable, tl_page_table_free)

/* Row 0 holds the headings, and has no height if they are all empty. */
double tl_page_table_get_height (TlPageTable *self, guint row);

/* Returns its height. */
double tl_page_table_put_row (TlPageTable *self, TlScene *scene, guint row, double x, double y);
