#include <glib/gstdio.h>
#include <locale.h>

#include "base/tl-format.h"
#include "export/tl-book.h"

#define SECONDS_PER_DAY 86400

static lxw_format *
get_look (const TlPen *pen, TlLook look)
{
  return pen->book->looks[pen->is_bold][look];
}

static void
add_looks (TlBook *book, const char *currency, bool bold)
{
  g_autofree char *money = g_strdup_printf ("\"%s\"#,##0.00", tl_currency_sign (currency));
  const char *const patterns[TL_N_LOOKS] = {
    [TL_LOOK_NUMBER] = "#,##0.00", [TL_LOOK_MONEY] = money,       [TL_LOOK_PRICE] = "#,##0.00##",
    [TL_LOOK_SHARE] = "0.0%",      [TL_LOOK_DATE] = "yyyy-mm-dd", [TL_LOOK_MONTH] = "mmm yyyy"
  };
  lxw_format **looks = book->looks[bold];

  for (TlLook look = 0; look < TL_N_LOOKS; look++)
    {
      looks[look] = workbook_add_format (book->workbook);
      format_set_align (looks[look], LXW_ALIGN_VERTICAL_TOP);
      if (patterns[look] != NULL)
        format_set_num_format (looks[look], patterns[look]);
      if (bold || look >= TL_LOOK_HEADING)
        format_set_bold (looks[look]);
    }
  format_set_text_wrap (looks[TL_LOOK_WRAPPED]);
  format_set_text_wrap (looks[TL_LOOK_HEADING]);
  format_set_bg_color (looks[TL_LOOK_HEADING], 0xe4e6ea);
  format_set_font_size (looks[TL_LOOK_TITLE], 16);
}

bool
tl_book_open (TlBook *book, const char *title, const char *currency, GError **error)
{
  const int file = g_file_open_tmp ("trainledger-XXXXXX.xlsx", &book->path, error);
  g_autofree char *line = tl_text_one_line (title);
  g_autofree char *folder = g_strdup (g_get_tmp_dir ());
  const time_t today = (time_t)(tl_date_today () - tl_date_new (1970, 1, 1)) * SECONDS_PER_DAY;

  if (file < 0)
    return false;
  g_close (file, NULL);
  book->workbook = workbook_new_opt (book->path, &(lxw_workbook_options){ .tmpdir = folder });
  workbook_set_properties (book->workbook,
                           &(lxw_doc_properties){ .title = line, .created = MAX (today, 1) });
  add_looks (book, currency, false);
  add_looks (book, currency, true);
  return true;
}

GBytes *
tl_book_close (TlBook *book, GError **error)
{
  /* The library prints numbers with the locale's decimal mark. */
  locale_t plain = newlocale (LC_ALL_MASK, "C", NULL), before = uselocale (plain);
  const lxw_error status = workbook_close (book->workbook);
  g_autofree char *path = g_steal_pointer (&book->path);
  char *contents = NULL;
  gsize size = 0;

  uselocale (before);
  freelocale (plain);
  if (status != LXW_NO_ERROR)
    tl_fail (error, TL_ERROR_IO,
             _ ("The workbook cannot be put together (%s). Make room in the temporary folder."),
             lxw_strerror (status));
  else
    g_file_get_contents (path, &contents, &size, error);
  g_unlink (path);
  return contents != NULL ? g_bytes_new_take (contents, size) : NULL;
}

TlPen
tl_book_add_sheet (TlBook *book, const char *name, const double *widths)
{
  const TlPen pen = { book, workbook_add_worksheet (book->workbook, name) };

  for (lxw_col_t column = 0; widths[column] > 0; column++)
    worksheet_set_column (pen.sheet, column, column, widths[column], NULL);
  worksheet_set_landscape (pen.sheet);
  worksheet_fit_to_pages (pen.sheet, 1, 0);
  return pen;
}

void
tl_pen_next_row (TlPen *pen)
{
  *pen = (TlPen){ pen->book, pen->sheet, pen->row + 1 };
}

void
tl_pen_text (TlPen *pen, TlLook look, const char *text)
{
  g_autofree char *line = tl_text_one_line (text != NULL ? text : "");
  /* The library copies a text that looks like its own markup into the file as it is. */
  g_autofree char *safe = g_strconcat (line, g_str_has_prefix (line, "<r>") ? " " : "", NULL);

  worksheet_write_string (pen->sheet, pen->row, pen->column++, safe, get_look (pen, look));
}

void
tl_pen_number (TlPen *pen, TlLook look, double number)
{
  if (isfinite (number))
    worksheet_write_number (pen->sheet, pen->row, pen->column, number, get_look (pen, look));
  pen->column++;
}

void
tl_pen_date (TlPen *pen, TlLook look, TlDate date)
{
  tl_pen_number (pen, look, date != TL_NO_DATE ? (double)(date - tl_date_new (1899, 12, 30)) : NAN);
}

void
tl_pen_formula (TlPen *pen, TlLook look, double value, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);

  g_autofree char *formula = g_strdup_vprintf (format, arguments);

  va_end (arguments);
  worksheet_write_formula_num (pen->sheet, pen->row, pen->column++, formula, get_look (pen, look),
                               value);
}

void
tl_pen_headings (TlPen *pen, const char *const *headings)
{
  for (; *headings != NULL; headings++)
    tl_pen_text (pen, TL_LOOK_HEADING, *headings);
  tl_pen_next_row (pen);
  worksheet_freeze_panes (pen->sheet, pen->row, 0);
}
