/* Lines and stacked areas, labelled at their ends. */
#include "chart/tl-layout-plot.h"
#include "chart/tl-layout.h"
#include "chart/tl-ticks.h"

#define LABEL_GAP 14
#define MOST_LABEL_SHARE 0.32
#define HEADROOM 1.05

typedef struct
{
  TlText name, value;
  TlInk ink;
  bool two_lines;
  double target, top, height;
} EndLabel;

static double
share_along (const TlAxis *axis, double value)
{
  return axis->logarithmic ? log (value / axis->min) / log (axis->max / axis->min)
                           : (value - axis->min) / (axis->max - axis->min);
}

TlPoint
tl_plot_project (const TlPlotLayout *layout, double x, double y)
{
  return (TlPoint){ layout->area.x + layout->area.width * CLAMP (share_along (&layout->x, x), 0, 1),
                    layout->area.y
                        + layout->area.height * (1 - CLAMP (share_along (&layout->y, y), 0, 1)) };
}

static void
stack_series (TlPlotLayout *layout)
{
  const GArray *below = NULL;

  for (guint i = 0; i < layout->plot->series->len; i++)
    {
      const TlSeries *series = tl_plot_series (layout->plot, i);
      const GArray *lines[] = { series->line, below };
      const bool stacked = series->style == TL_SERIES_AREA && below != NULL;
      g_autoptr (GArray) corners = tl_lines_list_corners (lines, stacked ? 2 : 1);
      GArray *top = tl_line_new ();

      if (!series->stops)
        g_array_append_val (corners, layout->x.max);
      for (guint j = 0; j < corners->len; j++)
        {
          const double x = fmin (g_array_index (corners, double, j), layout->x.max);
          const double before =
              tl_line_before (series->line, x) + (stacked ? tl_line_before (below, x) : 0);
          const double after =
              tl_line_after (series->line, x) + (stacked ? tl_line_after (below, x) : 0);

          tl_line_add (top, x, before);
          if (after != before)
            tl_line_add (top, x, after);
          if (x == layout->x.max)
            break;
        }
      g_ptr_array_add (layout->tops, top);
      if (series->style == TL_SERIES_AREA)
        below = top;
    }
}

static void
decide_y_range (TlPlotLayout *layout)
{
  double min = NAN, max = NAN;

  for (guint i = 0; i < layout->tops->len; i++)
    for (guint j = 0; j < ((const GArray *)layout->tops->pdata[i])->len; j++)
      {
        min = fmin (min, g_array_index ((const GArray *)layout->tops->pdata[i], TlPoint, j).y);
        max = fmax (max, g_array_index ((const GArray *)layout->tops->pdata[i], TlPoint, j).y);
      }
  for (guint i = 0; i < layout->plot->landmarks->len; i++)
    max = fmax (max, ((const TlLandmark *)layout->plot->landmarks->pdata[i])->at.y);
  layout->y = layout->plot->y;
  layout->y.min = tl_or (layout->y.min, tl_or (min, 1) / HEADROOM);
  layout->y.max = tl_or (layout->y.max, max * (HEADROOM + layout->plot->headroom));
  if (!(layout->y.max > layout->y.min + 1e-9))
    layout->y.max = layout->y.min + 1;
}

/* Keeps, of the points that fall within half a pixel of each other, the first and the last. */
static GArray *
project_line (const TlPlotLayout *layout, const GArray *line)
{
  GArray *points = tl_line_new ();

  guint first = 0;

  /* A line that comes down from above the axis starts where it enters. */
  while (first + 1 < line->len && g_array_index (line, TlPoint, first).y > layout->y.max
         && g_array_index (line, TlPoint, first + 1).y > layout->y.max)
    first++;
  for (guint i = first; i < line->len; i++)
    {
      const TlPoint *at = &g_array_index (line, TlPoint, i);
      const double entry = i == first && i + 1 < line->len && at->y > layout->y.max
                               ? (at->y - layout->y.max) / (at->y - at[1].y) * (at[1].x - at->x)
                               : 0;
      const TlPoint point = tl_plot_project (layout, at->x + entry, at->y);

      if (points->len >= 3 && i + 3 < line->len
          && point.x - g_array_index (points, TlPoint, points->len - 3).x < 0.5)
        g_array_set_size (points, points->len - 1);
      g_array_append_val (points, point);
    }
  return points;
}

static void
draw_band_and_dots (const TlPlotLayout *layout)
{
  const TlPlot *plot = layout->plot;

  if (plot->band_low != NULL)
    {
      GArray *outline = project_line (layout, plot->band_high);
      g_autoptr (GArray) low = project_line (layout, plot->band_low);

      for (guint i = low->len; i-- > 0;)
        g_array_append_val (outline, g_array_index (low, TlPoint, i));
      tl_scene_add_shape (layout->scene, outline, plot->band_ink, TL_FILL_PALE)->strength = 0.6;
    }
  for (guint i = 0; i < plot->dots->len; i++)
    {
      const TlDot *dot = &g_array_index (plot->dots, TlDot, i);

      tl_scene_add_dot (layout->scene, tl_plot_project (layout, dot->at.x, dot->at.y),
                        dot->strong ? 5 : 3,
                        dot->strong ? tl_plot_series (plot, 0)->ink : TL_INK_MUTED)
          ->strength = dot->strong ? 1 : 0.75;
    }
}

static void
draw_series (const TlPlotLayout *layout)
{
  const double floor_y = layout->area.y + layout->area.height;

  draw_band_and_dots (layout);

  /* The tallest area first: each then covers the lower part of the one above it, with no seam. */
  for (guint i = layout->tops->len; i-- > 0;)
    if (tl_plot_series (layout->plot, i)->style == TL_SERIES_AREA)
      {
        GArray *outline = project_line (layout, layout->tops->pdata[i]);

        tl_line_add (outline, layout->area.x + layout->area.width, floor_y);
        tl_line_add (outline, g_array_index (outline, TlPoint, 0).x, floor_y);
        tl_scene_add_shape (layout->scene, outline, tl_plot_series (layout->plot, i)->ink,
                            tl_plot_series (layout->plot, i)->fill)
            ->strength = 0.88;
      }
  for (guint i = 0; i < layout->tops->len; i++)
    {
      const TlSeries *series = tl_plot_series (layout->plot, i);

      if (series->style == TL_SERIES_LINE)
        tl_scene_add_line (layout->scene, project_line (layout, layout->tops->pdata[i]),
                           series->ink, series->faint ? 1.5 : 2.5)
            ->voice = i;
    }
}

/* Draws the grid, and takes the width of its labels off the area. */
static void
draw_y_axis (TlPlotLayout *layout)
{
  g_autoptr (GArray) ticks = tl_axis_list_ticks (
      &layout->y, layout->chart,
      (int)CLAMP (layout->area.height / (38 * layout->scene->text_scale), 3, 8));
  g_autofree TlText *labels = g_new0 (TlText, ticks->len);
  double width = 0;

  for (guint i = 0; i < ticks->len; i++)
    {
      labels[i] = tl_scene_measure (layout->scene, g_array_index (ticks, TlTick, i).label,
                                    TL_FONT_SMALL, INFINITY, 1);
      width = fmax (width, labels[i].width);
    }
  layout->area.x += width + 8;
  layout->area.width = fmax (layout->area.width - width - 8, 1);
  for (guint i = 0; i < ticks->len; i++)
    {
      const double y =
          tl_plot_project (layout, layout->x.min, g_array_index (ticks, TlTick, i).value).y;

      if (layout->plot->tiles->len == 0)
        tl_scene_add_rule (layout->scene, (TlPoint){ layout->area.x, y },
                           (TlPoint){ layout->area.x + layout->area.width, y }, TL_INK_GRID);
      tl_scene_put_text (layout->scene, &labels[i], layout->area.x - 8 - labels[i].width,
                         y - labels[i].height / 2, TL_INK_MUTED);
      tl_text_clear (&labels[i]);
    }
}

static void
draw_x_axis (const TlPlotLayout *layout, TlBox box)
{
  TlScene *scene = layout->scene;
  const double y = layout->area.y + layout->area.height;
  g_autoptr (GArray) ticks = tl_axis_list_ticks (
      &layout->x, layout->chart, (int)CLAMP (layout->area.width / (74 * scene->text_scale), 2, 9));
  g_auto (TlText) title =
      tl_scene_measure (scene, layout->x.title, TL_FONT_SMALL, layout->area.width, 1);

  tl_scene_add_rule (scene, (TlPoint){ layout->area.x, y },
                     (TlPoint){ layout->area.x + layout->area.width, y }, TL_INK_MUTED);
  for (guint i = 0; i < ticks->len; i++)
    {
      g_auto (TlText) label = tl_scene_measure (scene, g_array_index (ticks, TlTick, i).label,
                                                TL_FONT_SMALL, INFINITY, 1);
      const double x =
          tl_plot_project (layout, g_array_index (ticks, TlTick, i).value, layout->y.min).x;
      const double left = CLAMP (x - label.width / 2, box.x, box.x + box.width - label.width),
                   top = y + 8 * scene->text_scale;

      if (tl_scene_has_room (scene, (TlBox){ left - MIN (left, 6), top, label.width, label.height },
                             false)
          && tl_scene_put_text (scene, &label, left, top, TL_INK_MUTED))
        tl_scene_add_rule (scene, (TlPoint){ x, y }, (TlPoint){ x, y + 5 }, TL_INK_MUTED);
    }
  tl_scene_put_text (scene, &title, layout->area.x + (layout->area.width - title.width) / 2,
                     box.y + box.height - title.height, TL_INK_MUTED);
}

static void
clear_end_label (void *data)
{
  tl_text_clear (&((EndLabel *)data)->name);
  tl_text_clear (&((EndLabel *)data)->value);
}

/* Measures the labels, and takes their width off the area. */
static GArray *
measure_end_labels (TlPlotLayout *layout)
{
  GArray *labels = g_array_new (FALSE, FALSE, sizeof (EndLabel));
  const double most = MOST_LABEL_SHARE * layout->area.width;
  const bool two_lines =
      layout->plot->series->len * 42 * layout->scene->text_scale <= 0.8 * layout->area.height;
  const GPtrArray *periods = layout->plot->periods;
  /* A column has fallen to zero by the edge, so its label goes by its middle. */
  const double end = periods->len > 0 ? ((const TlLandmark *)periods->pdata[periods->len - 1])->at.x
                                      : layout->x.max;
  double width = 0, below = 0;

  g_array_set_clear_func (labels, clear_end_label);
  for (guint i = 0; i < layout->plot->series->len; i++)
    {
      const TlSeries *series = tl_plot_series (layout->plot, i);
      const double top = tl_line_after (layout->tops->pdata[i], end);
      g_autofree char *value =
          periods->len > 0 || series->hides_end_value
              ? NULL
              : tl_measure_format (layout->y.measure, tl_line_after (series->line, layout->x.max),
                                   layout->chart, true);
      EndLabel label = { .value =
                             tl_scene_measure (layout->scene, value, TL_FONT_BODY, INFINITY, 1),
                         .ink = series->ink,
                         .two_lines = two_lines };

      label.name = tl_scene_measure (layout->scene, series->name, TL_FONT_STRONG,
                                     two_lines ? most : most - label.value.width, 1);
      label.height = two_lines ? label.name.height + label.value.height + 4
                               : fmax (label.name.height, label.value.height);
      label.target = tl_plot_project (layout, layout->x.max,
                                      series->style == TL_SERIES_AREA ? (top + below) / 2 : top)
                         .y;
      below = series->style == TL_SERIES_AREA ? top : below;
      width = fmax (width, two_lines ? fmax (label.name.width, label.value.width)
                                     : label.name.width + 6 + label.value.width);
      g_array_append_val (labels, label);
    }
  layout->area.width = fmax (layout->area.width - width - LABEL_GAP, 1);
  return labels;
}

static int
compare_targets (const void *a, const void *b)
{
  const double gap = ((const EndLabel *)a)->target - ((const EndLabel *)b)->target;

  return (gap > 0) - (gap < 0);
}

/* Labels that would touch form a block, which is centred on their targets and kept in bounds. */
static void
spread_labels (EndLabel *labels, guint count, double top, double bottom)
{
  for (guint last = 0; last < count; last++)
    for (guint first = last;; first--)
      {
        double height = 0, wanted = 0;

        for (guint i = first; i <= last; i++)
          {
            wanted += labels[i].target - height - labels[i].height / 2;
            height += labels[i].height;
          }

        double y = fmax (fmin (wanted / (last - first + 1), bottom - height), top);

        if (first > 0 && y < labels[first - 1].top + labels[first - 1].height)
          continue;
        for (guint i = first; i <= last; y += labels[i++].height)
          labels[i].top = y;
        break;
      }
}

static void
draw_end_labels (const TlPlotLayout *layout, GArray *labels)
{
  const double edge = layout->area.x + layout->area.width, x = edge + LABEL_GAP,
               bottom = layout->area.y + layout->area.height + 6;

  g_array_sort (labels, compare_targets);
  spread_labels ((EndLabel *)labels->data, labels->len, layout->area.y - 6, bottom);
  for (guint i = 0; i < labels->len; i++)
    {
      const EndLabel *label = &g_array_index (labels, EndLabel, i);
      const double middle = label->top + label->height / 2,
                   top = label->top + (label->two_lines ? 2 : 0);

      if (label->top + label->height > bottom + 0.5)
        layout->scene->dropped_labels++;
      else if (tl_scene_put_text (layout->scene, &label->name, x, top, label->ink))
        {
          tl_scene_put_text (layout->scene, &label->value,
                             label->two_lines ? x : x + label->name.width + 6,
                             label->two_lines ? top + label->name.height : top, TL_INK_TEXT);
          tl_scene_add_rule (
              layout->scene, (TlPoint){ edge + 2, label->target },
              (TlPoint){ x - 4, fabs (middle - label->target) < 1 ? label->target : middle },
              label->ink);
        }
    }
}

static bool
is_clear (const TlPlotLayout *layout, TlBox box, bool of_data)
{
  const TlBox area = layout->area;

  return box.x >= area.x && box.x + box.width <= area.x + area.width
         && box.y >= area.y - box.height / 2 && box.y + box.height <= area.y + area.height
         && tl_scene_has_room (layout->scene,
                               (TlBox){ box.x - 3, box.y - 1, box.width + 6, box.height + 2 },
                               of_data);
}

/* Whether a label there would lie on top of a filled area. */
static bool
is_on_area (const TlPlotLayout *layout, TlBox box)
{
  const double x = layout->x.min
                   + (layout->x.max - layout->x.min) * (box.x + box.width / 2 - layout->area.x)
                         / layout->area.width;

  for (guint i = 0; i < layout->tops->len; i++)
    if (tl_plot_series (layout->plot, i)->style == TL_SERIES_AREA
        && tl_plot_project (layout, x, tl_line_after (layout->tops->pdata[i], x)).y < box.y)
      return true;
  return false;
}

/* On a patch of paper, so that no grid line runs through it. */
static void
put_backed_text (const TlPlotLayout *layout, const TlText *text, TlBox box)
{
  if (tl_scene_put_text (layout->scene, text, box.x, box.y, TL_INK_TEXT))
    tl_scene_add_box (layout->scene, (TlBox){ box.x - 2, box.y, box.width + 4, box.height },
                      TL_INK_PAPER, TL_FILL_SOLID)
        ->is_data = false;
}

static void
label_rule (const TlPlotLayout *layout, const TlText *text, TlPoint from, TlPoint to)
{
  const int places = 10;

  for (int strict = 1; strict >= 0; strict--)
    for (int i = 0; i < 2 * places; i++)
      {
        const int step = i / 2;
        const double along = (double)step / places;
        const TlBox box =
            from.y == to.y ? (TlBox){ from.x + 4 + along * (to.x - from.x),
                                      i % 2 == 0 ? from.y - text->height - 3 : from.y + 4,
                                      text->width, text->height }
                           : (TlBox){ i % 2 == 0 ? from.x - text->width - 6 : from.x + 6,
                                      from.y + along * (to.y - from.y), text->width, text->height };

        if (is_clear (layout, box, strict) && !(strict && is_on_area (layout, box)))
          {
            put_backed_text (layout, text, box);
            return;
          }
      }
  layout->scene->dropped_labels++;
}

/* Tries ever wider rings around the point, starting up and to the left, where rising lines leave
 * room. */
static bool
label_point (const TlPlotLayout *layout, const TlText *text, TlPoint point, bool strict,
             int farthest)
{
  static const TlPoint directions[] = {
    { -0.7, -0.7 }, { 0.7, 0.7 },  { 0, -1 },    { 0, 1 },   { -1, 0 },     { 1, 0 },
    { 0.7, -0.7 },  { -0.7, 0.7 }, { -0.1, -1 }, { 0.1, 1 }, { 0.95, 0.3 }, { -0.95, -0.3 }
  };

  for (int distance = 14; distance < farthest; distance += 10)
    for (guint i = 0; i < G_N_ELEMENTS (directions); i++)
      {
        const TlPoint way = directions[i],
                      tip = { point.x + distance * way.x, point.y + distance * way.y };
        const double left = tip.x - text->width * (way.x < 0 ? 1 : way.x > 0 ? 0 : 0.5);
        const TlBox box = { way.x == 0 ? fmax (left, layout->area.x + 6) : left,
                            tip.y
                                - text->height
                                      * (way.y < 0   ? 1
                                         : way.y > 0 ? 0
                                                     : 0.5),
                            text->width, text->height };
        bool leader_is_clear = true;

        for (int along = 8; along < distance; along += 6)
          leader_is_clear &= tl_scene_has_room (
              layout->scene, (TlBox){ point.x + along * way.x, point.y + along * way.y, 1, 1 },
              false);

        if (leader_is_clear && is_clear (layout, box, strict))
          {
            put_backed_text (layout, text, box);
            tl_scene_add_rule (layout->scene, (TlPoint){ point.x + 5 * way.x, point.y + 5 * way.y },
                               (TlPoint){ tip.x - 2 * way.x, tip.y - 2 * way.y }, TL_INK_MUTED)
                ->is_data = true;
            return true;
          }
      }
  return false;
}

/* A wide label near its point is best, then a narrow one farther off, then one over the lines. */
static void
label_landmark (const TlPlotLayout *layout, const char *words, TlPoint point)
{
  g_auto (TlText) wide =
      tl_scene_measure (layout->scene, words, TL_FONT_SMALL, 136 * layout->scene->text_scale, 3);
  g_auto (TlText) narrow =
      tl_scene_measure (layout->scene, words, TL_FONT_SMALL, 88 * layout->scene->text_scale, 4);

  if (!label_point (layout, &wide, point, true, 140)
      && !label_point (layout, &narrow, point, true, 200)
      && !label_point (layout, &wide, point, false, 200))
    layout->scene->dropped_labels++;
}

/* Every landmark is drawn before any is labelled, so that labels keep clear of them all. */
static void
draw_landmarks (const TlPlotLayout *layout, bool labels)
{
  for (guint i = 0; i < layout->plot->landmarks->len; i++)
    {
      const TlLandmark *landmark = layout->plot->landmarks->pdata[i];
      const TlPoint from = tl_plot_project (layout, tl_or (landmark->at.x, layout->x.min),
                                            tl_or (landmark->at.y, layout->y.max));
      const TlPoint to = tl_plot_project (layout, tl_or (landmark->at.x, layout->x.max),
                                          tl_or (landmark->at.y, layout->y.min));
      const bool is_rule = isnan (landmark->at.x) || isnan (landmark->at.y);
      g_auto (TlText) text = labels && is_rule
                                 ? tl_scene_measure (layout->scene, landmark->label, TL_FONT_SMALL,
                                                     fmax (layout->area.width / 2.5, 110), 2)
                                 : (TlText){ 0 };

      if (labels && is_rule)
        label_rule (layout, &text, from, to);
      else if (labels)
        label_landmark (layout, landmark->label, from);
      else if (!is_rule)
        tl_scene_add_dot (layout->scene, from, 4.5, TL_INK_TEXT)->width = 2;
      else
        {
          TlMark *rule = tl_scene_add_rule (layout->scene, from, to, TL_INK_TEXT);

          rule->dashed = rule->is_data = true;
          rule->strength = 0.75;
        }
    }
}

static void
add_probes (const TlPlotLayout *layout)
{
  g_autoptr (GArray) stops = tl_plot_list_stops (layout->chart);
  double left = layout->area.x;

  for (guint i = 0;
       i < stops->len && layout->plot->tiles->len == 0 && !layout->plot->series_are_guides; i++)
    {
      const double x = g_array_index (stops, double, i),
                   at = tl_plot_project (layout, x, layout->y.min).x;
      const double right =
          i + 1 < stops->len
              ? (at
                 + tl_plot_project (layout, g_array_index (stops, double, i + 1), layout->y.min).x)
                    / 2
              : at + LABEL_GAP;

      tl_scene_add_probe (layout->scene,
                          (TlProbe){ { .on_plot = true, .x = x },
                                     { left, layout->area.y, right - left, layout->area.height },
                                     { at, layout->area.y } });
      left = right;
    }
  for (guint i = 0; i < layout->plot->dots->len; i++)
    {
      const TlDot *dot = &g_array_index (layout->plot->dots, TlDot, i);
      const TlPoint at = tl_plot_project (layout, dot->at.x, dot->at.y);

      tl_scene_add_probe (layout->scene,
                          (TlProbe){ { .dot = dot }, { at.x - 6, at.y - 6, 12, 12 }, at });
    }
}

void
tl_lay_out_plot (TlScene *scene, const TlChart *chart, TlBox box, TlFrame frame)
{
  g_autoptr (GPtrArray) tops = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);
  g_autoptr (GArray) labels = NULL;
  TlPlotLayout layout = { .scene = scene,
                          .chart = chart,
                          .plot = chart->plot,
                          .x = tl_plot_get_x_range (chart->plot),
                          .tops = tops };
  const double line = 16 * scene->text_scale;

  tl_lay_out_heading (scene,
                      frame == TL_FRAME_BARE         ? NULL
                      : chart->plot->heading != NULL ? chart->plot->heading
                                                     : chart->plot->y.title,
                      &box);
  layout.area = (TlBox){ box.x, box.y + line / 2, box.width,
                         box.height - line * (layout.x.title != NULL ? 3.3 : 2.1) };
  if (layout.area.height < line)
    return;
  stack_series (&layout);
  decide_y_range (&layout);
  if (frame == TL_FRAME_FULL && chart->plot->key->len > 0)
    tl_lay_out_key (&layout);
  else if (frame == TL_FRAME_FULL && chart->plot->series->len > 0)
    labels = measure_end_labels (&layout);
  draw_y_axis (&layout);
  tl_lay_out_tiles (&layout);
  draw_series (&layout);
  draw_x_axis (&layout, box);
  draw_landmarks (&layout, false);
  if (labels != NULL)
    draw_end_labels (&layout, labels);
  if (frame == TL_FRAME_FULL)
    {
      draw_landmarks (&layout, true);
      tl_lay_out_captions (&layout);
    }
  add_probes (&layout);
}
