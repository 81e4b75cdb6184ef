/* A chart as a file: laid out afresh for its size, on white. */
#pragma once

#include <cairo.h>

#include "chart/tl-chart.h"

#define TL_MAX_IMAGE_PIXELS 16000
#define TL_MIN_IMAGE_PIXELS 200

typedef enum
{
  TL_FORMAT_PNG,
  TL_FORMAT_SVG,
  TL_FORMAT_PDF,
  TL_FORMAT_CSV
} TlFormat;

/* In the pixels of a PNG. Vector formats keep the proportions, at half a point to the pixel. */
typedef struct
{
  int width, height;
} TlImageSize;
#define TL_DEFAULT_IMAGE_SIZE ((TlImageSize){ 1920, 1080 })

bool tl_format_for_path (const char *path, TlFormat *format, GError **error);
bool tl_image_size_parse (const char *text, TlImageSize *size, GError **error);

GBytes *tl_chart_render (const TlChart *chart, TlFormat format, TlImageSize size, GError **error);

/* The format follows the name's ending. Errors start with the name. */
bool tl_chart_export (const TlChart *chart, const char *path, TlImageSize size, GError **error);
