/* Colours by their role. The hues follow Okabe and Ito's set for colour-blind readers, and differ
 * in lightness so that they stay apart in greyscale. */
#pragma once

#include "base/tl-base.h"

typedef enum
{
  TL_INK_PAPER,
  TL_INK_TEXT,
  TL_INK_MUTED,
  TL_INK_GRID,
  TL_INK_ALERT,
  TL_INK_FIRST_HUE,
} TlInk;

typedef enum
{
  TL_THEME_LIGHT,
  TL_THEME_DARK,
  TL_THEME_GREY
} TlTheme;

typedef struct
{
  double red, green, blue;
} TlColour;

/* Hue @number; they repeat after a dozen. The first six are those of TlWay. */
TlInk tl_ink_hue (guint number);

TlColour tl_ink_get_colour (TlInk ink, TlTheme theme);
/* The same hue with enough contrast against the paper to be read as text. */
TlColour tl_ink_get_text_colour (TlInk ink, TlTheme theme);
TlColour tl_colour_mix (TlColour from, TlColour to, double share);
