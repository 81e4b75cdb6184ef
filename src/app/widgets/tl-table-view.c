#include "app/widgets/tl-table-view.h"

#include "app/widgets/tl-label.h"

#define SHORT_CELL_CHARACTERS 16

struct _TlTableView
{
  GtkGrid parent_instance;

  guint n_rows, n_columns;
  GPtrArray *labels; /* row by row */
};

G_DEFINE_FINAL_TYPE (TlTableView, tl_table_view, GTK_TYPE_GRID)

static void
resize (TlTableView *self, guint n_rows, guint n_columns)
{
  if (n_rows == self->n_rows && n_columns == self->n_columns)
    return;
  while (self->labels->len > 0)
    gtk_grid_remove (GTK_GRID (self),
                     g_ptr_array_steal_index (self->labels, self->labels->len - 1));
  self->n_rows = n_rows;
  self->n_columns = n_columns;
  for (guint i = 0; i < n_rows * n_columns; i++)
    {
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "hexpand", TRUE, "max-width-chars", 48,
                                       "yalign", i < n_columns ? 1.0 : 0.5, NULL);

      gtk_widget_add_css_class (label, i < n_columns ? "head" : "cell");
      gtk_grid_attach (GTK_GRID (self), label, (int)(i % n_columns), (int)(i / n_columns), 1, 1);
      g_ptr_array_add (self->labels, label);
    }
}

static void
tl_table_view_finalize (GObject *object)
{
  g_ptr_array_unref (TL_TABLE_VIEW (object)->labels);
  G_OBJECT_CLASS (tl_table_view_parent_class)->finalize (object);
}

static void
tl_table_view_class_init (TlTableViewClass *class)
{
  G_OBJECT_CLASS (class)->finalize = tl_table_view_finalize;
}

static void
tl_table_view_init (TlTableView *self)
{
  self->labels = g_ptr_array_new ();
  gtk_widget_add_css_class (GTK_WIDGET (self), "table");
  gtk_widget_add_css_class (GTK_WIDGET (self), "card");
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

void
tl_table_view_show (TlTableView *self, const TlTable *table, guint strong_row)
{
  const bool has_headings = tl_table_get_cell (table, 0, 0)->text[0] != '\0';

  resize (self, table->rows->len, tl_table_count_columns (table));
  for (guint column = 0; column < self->n_columns; column++)
    {
      const bool numeric = tl_table_column_is_numeric (table, column);

      for (guint row = 0; row < self->n_rows; row++)
        {
          GtkLabel *label = self->labels->pdata[row * self->n_columns + column];
          g_autofree char *text = tl_text_one_line (tl_table_get_cell (table, row, column)->text);
          /* Where room is short, words wrap sooner than the page scrolls sideways. Dates do not. */
          const bool wraps = strchr (text, ' ') != NULL
                             && (row == 0 || (!numeric && !g_ascii_isdigit (text[0]))),
                     is_long =
                         g_utf8_strlen (text, -1) > SHORT_CELL_CHARACTERS && (!numeric || row == 0);

          /* Blank cells keep their rule, but a table without headings has no row for them. */
          tl_label_take_figure (
              label, g_strdup (text[0] == '\0' && (row > 0 || has_headings) ? " " : text),
              g_strdup (tl_table_get_cell (table, row, column)->link));
          tl_widget_set_class (GTK_WIDGET (label), "first", row == 1 && !has_headings);
          gtk_label_set_wrap (label, wraps || is_long);
          gtk_label_set_wrap_mode (label, is_long ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD);
          gtk_label_set_width_chars (label, is_long ? 9 : -1);
          gtk_label_set_xalign (label, numeric ? 1 : 0);
          gtk_label_set_justify (label, numeric ? GTK_JUSTIFY_RIGHT : GTK_JUSTIFY_LEFT);
          tl_widget_set_class (GTK_WIDGET (label), "strong",
                               row > 0 && (row == strong_row || tl_table_is_group (table, row)));
        }
    }
}

void
tl_table_view_take (TlTableView *self, TlTable *table, guint strong_row)
{
  tl_table_view_show (self, table, strong_row);
  tl_table_free (table);
}
