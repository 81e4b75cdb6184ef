#include "chart/tl-export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#include "base/tl-file.h"
#include "base/tl-format.h"
#include "chart/tl-layout.h"

/* A picture of at least this size is laid out as if it had this size, and then enlarged. */
#define DESIGN_WIDTH 960.0
#define DESIGN_HEIGHT 540.0
#define SMALLEST_SCALE 0.8
#define POINTS_PER_PIXEL 0.5

static const char *const endings[] = { ".png", ".svg", ".pdf", ".csv" };

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface (const TlChart *chart, TlFormat format, TlImageSize size, GByteArray *bytes)
{
  cairo_surface_t *surface;

  if (format == TL_FORMAT_PNG)
    return cairo_image_surface_create (CAIRO_FORMAT_RGB24, size.width, size.height);
  if (format == TL_FORMAT_SVG)
    {
      surface = cairo_svg_surface_create_for_stream (
          append_bytes, bytes, size.width * POINTS_PER_PIXEL, size.height * POINTS_PER_PIXEL);
      cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PT);
      return surface;
    }

  g_autofree char *today = tl_date_format (tl_date_today (), TL_DATE_ISO);

  surface = cairo_pdf_surface_create_for_stream (append_bytes, bytes, size.width * POINTS_PER_PIXEL,
                                                 size.height * POINTS_PER_PIXEL);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, chart->title);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Trainledger");
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATE_DATE, today);
  return surface;
}

static cairo_status_t
draw (const TlChart *chart, cairo_surface_t *surface, TlImageSize size, double units_per_pixel)
{
  double scale =
      fmax (fmin (size.width / DESIGN_WIDTH, size.height / DESIGN_HEIGHT), SMALLEST_SCALE);

  /* A chart with many rows shrinks its text a little sooner than lose any. */
  scale *= CLAMP (size.height / scale / tl_chart_get_natural_height (chart, size.width / scale, 1),
                  fmax (SMALLEST_SCALE / scale, 0.7), 1);

  g_autoptr (TlScene) scene =
      tl_chart_lay_out (chart, size.width / scale, size.height / scale, 1, TL_FRAME_FULL);
  cairo_t *cr = cairo_create (surface);

  tl_cairo_set_colour (cr, tl_ink_get_colour (TL_INK_PAPER, TL_THEME_LIGHT), 1);
  cairo_paint (cr);
  cairo_scale (cr, scale * units_per_pixel, scale * units_per_pixel);
  tl_scene_paint (scene, cr, TL_THEME_LIGHT);

  const cairo_status_t status = cairo_status (cr);

  cairo_destroy (cr);
  return status;
}

bool
tl_format_for_path (const char *path, TlFormat *format, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  for (*format = 0; *format < G_N_ELEMENTS (endings); (*format)++)
    if (g_str_has_suffix (lower, endings[*format]))
      return true;
  return tl_fail (error, TL_ERROR_INVALID, _ ("The name must end in .png, .svg, .pdf or .csv."));
}

bool
tl_image_size_parse (const char *text, TlImageSize *size, GError **error)
{
  g_auto (GStrv) sides = g_regex_split_simple ("\\s*[xX×]\\s*", text, 0, 0);
  guint64 width, height;

  if (g_strv_length (sides) != 2
      || !g_ascii_string_to_unsigned (sides[0], 10, 0, G_MAXUINT64, &width, NULL)
      || !g_ascii_string_to_unsigned (sides[1], 10, 0, G_MAXUINT64, &height, NULL))
    return tl_fail (error, TL_ERROR_INVALID,
                    _ ("Write the size as width x height in pixels, as in 1920x1080."));
  if (MIN (width, height) < TL_MIN_IMAGE_PIXELS || MAX (width, height) > TL_MAX_IMAGE_PIXELS)
    {
      g_autofree char *limit = tl_format_fixed (TL_MAX_IMAGE_PIXELS, 0);

      return tl_fail (error, TL_ERROR_LIMIT,
                      _ ("Each side must have from %d pixels to the limit of %s."),
                      TL_MIN_IMAGE_PIXELS, limit);
    }
  *size = (TlImageSize){ (int)width, (int)height };
  return true;
}

GBytes *
tl_chart_render (const TlChart *chart, TlFormat format, TlImageSize size, GError **error)
{
  if (format == TL_FORMAT_CSV)
    {
      g_autoptr (TlTable) table = tl_chart_to_table (chart, true);
      char *text = tl_table_to_csv (table);

      return g_bytes_new_take (text, strlen (text));
    }

  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  cairo_surface_t *surface = create_surface (chart, format, size, bytes);
  cairo_status_t status =
      draw (chart, surface, size, format == TL_FORMAT_PNG ? 1 : POINTS_PER_PIXEL);

  if (status == CAIRO_STATUS_SUCCESS && format == TL_FORMAT_PNG)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, bytes);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
  tl_fail (error, TL_ERROR_IO, _ ("The picture cannot be drawn (%s). Try a smaller size."),
           cairo_status_to_string (status));
  return NULL;
}

bool
tl_chart_export (const TlChart *chart, const char *path, TlImageSize size, GError **error)
{
  TlFormat format;
  g_autoptr (GBytes) contents = tl_format_for_path (path, &format, error)
                                    ? tl_chart_render (chart, format, size, error)
                                    : NULL;

  if (contents != NULL && tl_file_write (path, contents, error))
    return true;
  tl_file_prefix_error (error, path);
  return false;
}
