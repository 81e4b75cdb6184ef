/* The digits, marks and exponent of a number, whether it is typed or imported: 1,234.5, 1.234,5,
 * 1 234 or 8e-7. What stands before and after them is for the caller to read. */
#pragma once

#include "base/tl-base.h"

typedef struct
{
  char *figures;       /* digits and marks, with a space for each gap */
  char decimal_mark;   /* as the marks suggest, or '\0' with none. The caller may overrule it. */
  bool is_ambiguous;   /* 1,200 or 1.200 */
  bool is_odd_at_left; /* 1234,567.8 or 01,234,567 */
  bool has_exponent;
  int exponent;
} TlNumeral;

/* Reads as much of @text as could be a numeral, and returns the rest. */
const char *tl_numeral_scan (TlNumeral *numeral, const char *text);
void tl_numeral_clear (TlNumeral *numeral);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlNumeral, tl_numeral_clear)

/* The value times ten to the @power, or NAN if it has no digit or a misplaced mark. It scales in
 * decimal, so that 1.1k is exactly 1100 and 7% exactly 0.07. */
double tl_numeral_get_value (const TlNumeral *numeral, int power);

/* The length of the space or apostrophe that @text starts with, or 0. */
size_t tl_numeral_measure_gap (const char *text);
