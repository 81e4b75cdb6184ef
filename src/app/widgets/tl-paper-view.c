#include "app/widgets/tl-paper-view.h"

#include "app/widgets/tl-label.h"
#include "app/widgets/tl-table-view.h"

#define MOST_ROWS 300

void
tl_paper_view_fill (GtkBox *box, TlPaper *paper)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL;)
    gtk_box_remove (box, child);
  TL_FOR_EACH (TlBlock, block, paper->blocks)
    if (block->table != NULL)
      {
        TlTableView *view = g_object_new (TL_TYPE_TABLE_VIEW, NULL);

        tl_table_shorten (block->table, MOST_ROWS);
        tl_table_view_take (view, g_steal_pointer (&block->table), block->strong_row);
        gtk_box_append (box, GTK_WIDGET (view));
      }
    else if (block->text != NULL)
      {
        const bool is_heading = block->kind == TL_BLOCK_SECTION || block->kind == TL_BLOCK_HEADING;
        GtkLabel *label =
            g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                          PANGO_WRAP_WORD_CHAR, "margin-top", is_heading ? 10 : 0, NULL);

        gtk_widget_add_css_class (GTK_WIDGET (label), block->kind == TL_BLOCK_LEAD ? "title-2"
                                                      : block->kind == TL_BLOCK_PARAGRAPH
                                                          ? "body"
                                                          : "heading");
        tl_label_take_text (label, g_steal_pointer (&block->text));
        gtk_box_append (box, GTK_WIDGET (label));
      }
}
