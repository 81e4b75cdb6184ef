/* Maps of tiles, and the key that names shades. */
#include "plot/tl-layout-private.h"

#define KEY_GAP 16
#define MOST_KEY_SHARE 0.3
#define SWATCH 13

static void
add_shade (TlScene *scene, TlBox box, TlShade shade)
{
  TlMark *mark = tl_scene_add_box (scene, box, shade.ink, shade.fill);

  mark->strength = shade.strength;
  mark->is_data = false;
}

/* Returns the size of the key, and with a @corner places it. */
static TlPoint
set_key (TlPlotLayout *layout, const TlPoint *corner, bool with_notes)
{
  TlScene *scene = layout->scene;
  const double swatch = SWATCH * scene->text_scale,
               most = MOST_KEY_SHARE * layout->area.width - swatch - 7;
  TlPoint size = { 0, 0 };

  TL_FOR_EACH (const TlKeyEntry, entry, layout->plot->key)
    {
      g_auto (TlText) name = tl_scene_measure (
          scene, entry->name, entry->note != NULL ? TL_FONT_STRONG : TL_FONT_BODY, most, 2);
      g_auto (TlText) note =
          tl_scene_measure (scene, with_notes ? entry->note : NULL, TL_FONT_SMALL, most, 1);

      if (corner != NULL
          && tl_scene_put_text (scene, &name, corner->x + swatch + 7, corner->y + size.y,
                                TL_INK_TEXT))
        {
          tl_scene_put_text (scene, &note, corner->x + swatch + 7, corner->y + size.y + name.height,
                             TL_INK_MUTED);
          add_shade (
              scene,
              (TlBox){ corner->x, corner->y + size.y + (name.height - swatch) / 2, swatch, swatch },
              entry->shade);
        }
      size = (TlPoint){ fmax (size.x, swatch + 7 + fmax (name.width, note.width)),
                        size.y + name.height + note.height + 7 };
    }
  return size;
}

void
tl_lay_out_key (TlPlotLayout *layout)
{
  const bool with_notes = set_key (layout, NULL, true).y <= layout->area.height + 24;
  const TlPoint size = set_key (layout, NULL, with_notes);

  set_key (layout, &(TlPoint){ layout->area.x + layout->area.width - size.x, layout->area.y },
           with_notes);
  layout->area.width = fmax (layout->area.width - size.x - KEY_GAP, 1);
}

void
tl_lay_out_tiles (TlPlotLayout *layout)
{
  for (guint i = 0; i < layout->plot->tiles->len; i++)
    {
      const TlTile *tile = &g_array_index (layout->plot->tiles, TlTile, i);
      const TlPoint from = tl_plot_project (layout, tile->from.x, tile->to.y),
                    to = tl_plot_project (layout, tile->to.x, tile->from.y);
      const TlBox box = { round (from.x), round (from.y), round (to.x) - round (from.x),
                          round (to.y) - round (from.y) };

      add_shade (layout->scene,
                 (TlBox){ box.x, box.y, fmax (box.width - 1, 1), fmax (box.height - 1, 1) },
                 tile->shade);
      tl_scene_add_probe (
          layout->scene,
          (TlProbe){ { .tile = tile }, box, tl_plot_project (layout, tile->at.x, tile->at.y) });
    }
}

void
tl_lay_out_captions (TlPlotLayout *layout)
{
  const TlBox area = layout->area;

  TL_FOR_EACH_ITEM (const TlLandmark, caption, layout->plot->captions)
    {
      const TlPoint at = tl_plot_project (layout, caption->at.x, caption->at.y);
      g_auto (TlText) text =
          tl_scene_measure (layout->scene, caption->label, TL_FONT_STRONG, area.width / 4, 2);
      const double left =
          fmax (fmin (at.x - text.width / 2, area.x + area.width - text.width - 6), area.x + 6);
      const double lowest = area.y + area.height - text.height - 8;

      /* Outwards from its place, up and down in turn. */
      for (int step = 0; step < 8; step++)
        {
          const int lines = (step + 1) / 2 * (step % 2 == 0 ? 1 : -1);
          const double top = fmin (at.y + (lines - 0.5) * (text.height + 6), lowest);
          const TlBox box = { left - 4, fmax (top, area.y + 4), text.width + 8, text.height + 4 };

          if (!tl_scene_has_room (layout->scene, box, true))
            continue;
          add_shade (layout->scene, box, (TlShade){ TL_INK_PAPER, 1 });
          tl_scene_put_text (layout->scene, &text, box.x + 4, box.y + 2, TL_INK_TEXT);
          break;
        }
    }
}
