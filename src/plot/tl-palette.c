#include "plot/tl-palette.h"

#define TEXT_CONTRAST 4.5 /* WCAG AA */

/* clang-format off */
static const guint32 colours[][2] = {
  [TL_INK_PAPER] = { 0xffffff, 0x1e1e1e },
  [TL_INK_TEXT] = { 0x1d2127, 0xf2f2f2 },
  [TL_INK_MUTED] = { 0x646b75, 0xa9aeb5 },
  [TL_INK_GRID] = { 0xe4e6ea, 0x3a3c40 },
  [TL_INK_ALERT] = { 0xb3261e, 0xff8a80 },
  { 0x0a62a8, 0x4a9be0 }, /* blue */
  { 0xeca31c, 0xf5c04f }, /* orange */
  { 0xc977a8, 0xe39fc6 }, /* pink */
  { 0x0a8f6c, 0x1fa580 }, /* green */
  { 0x7d2a06, 0xe2622b }, /* rust */
  { 0x2b2456, 0xd5cdfa }, /* indigo */
  { 0x62b9ea, 0x8fd3f4 }, /* sky */
  { 0x7c8591, 0x8a939e }, /* slate */
  { 0xb9b43a, 0xd9d56a }, /* olive */
  { 0xd8601c, 0xf59a66 }, /* vermilion */
  { 0x8455b8, 0xa885d6 }, /* violet */
  { 0x1d5257, 0x6cc3c0 }, /* teal */
};
/* clang-format on */

static double
linear (double channel)
{
  return channel <= 0.04045 ? channel / 12.92 : pow ((channel + 0.055) / 1.055, 2.4);
}

TlInk
tl_ink_hue (guint number)
{
  return TL_INK_FIRST_HUE + number % (G_N_ELEMENTS (colours) - TL_INK_FIRST_HUE);
}

static double
get_luminance (TlColour colour)
{
  return 0.2126 * linear (colour.red) + 0.7152 * linear (colour.green)
         + 0.0722 * linear (colour.blue);
}

TlColour
tl_ink_get_colour (TlInk ink, TlTheme theme)
{
  const guint32 rgb = colours[ink][theme == TL_THEME_DARK];
  const TlColour colour = { (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0 };
  const double grey = fmin (1.055 * pow (get_luminance (colour), 1 / 2.4) - 0.055 + 1e-9, 1);

  return theme == TL_THEME_GREY ? (TlColour){ grey, grey, grey } : colour;
}

TlColour
tl_ink_get_text_colour (TlInk ink, TlTheme theme)
{
  const double paper = get_luminance (tl_ink_get_colour (TL_INK_PAPER, theme)) + 0.05;
  TlColour colour = tl_ink_get_colour (ink, theme);

  while (ink >= TL_INK_FIRST_HUE
         && fabs (log ((get_luminance (colour) + 0.05) / paper)) < log (TEXT_CONTRAST))
    colour = tl_colour_mix (colour, tl_ink_get_colour (TL_INK_TEXT, theme), 0.08);
  return colour;
}

TlColour
tl_colour_mix (TlColour from, TlColour to, double share)
{
  return (TlColour){ from.red + share * (to.red - from.red),
                     from.green + share * (to.green - from.green),
                     from.blue + share * (to.blue - from.blue) };
}
