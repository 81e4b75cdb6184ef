/* Writing a spreadsheet cell by cell, over libxlsxwriter. Text is never taken for a formula. */
#pragma once

#include <xlsxwriter.h>

#include "base/tl-date.h"
#include "base/tl-table.h"

typedef enum
{
  TL_LOOK_PLAIN,
  TL_LOOK_NUMBER,
  TL_LOOK_MONEY,
  TL_LOOK_PRICE,
  TL_LOOK_SHARE,
  TL_LOOK_DATE,
  TL_LOOK_MONTH,
  TL_LOOK_WRAPPED,
  TL_LOOK_HEADING,
  TL_LOOK_TITLE
} TlLook;
#define TL_N_LOOKS (TL_LOOK_TITLE + 1)

typedef struct
{
  lxw_workbook *workbook;
  char *path;                       /* the library writes only to a file */
  lxw_format *looks[2][TL_N_LOOKS]; /* plain, then bold */
} TlBook;

/* The next cell to write. */
typedef struct
{
  const TlBook *book;
  lxw_worksheet *sheet;
  lxw_row_t row;
  lxw_col_t column;
  bool is_bold;
} TlPen;

bool tl_book_open (TlBook *book, const char *title, const char *currency, GError **error);
GBytes *tl_book_close (TlBook *book, GError **error);

/* @widths ends with 0. */
TlPen tl_book_add_sheet (TlBook *book, const char *name, const double *widths);

void tl_pen_next_row (TlPen *pen);
void tl_pen_text (TlPen *pen, TlLook look, const char *text);
void tl_pen_number (TlPen *pen, TlLook look, double number); /* blank unless it is finite */
void tl_pen_date (TlPen *pen, TlLook look, TlDate date);

/* @value is what it comes to, for readers that do not calculate. */
void tl_pen_formula (TlPen *pen, TlLook look, double value, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* A row of them, which ends with NULL and stays in view. */
void tl_pen_headings (TlPen *pen, const char *const *headings);
