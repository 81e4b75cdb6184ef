#include "chart/tl-chart-data.h"
#include "chart/tl-export.h"
#include "charts/tl-charts.h"
#include "cli/tl-cli.h"

static char *kind_id, *output, *size_text;

static const GOptionEntry options[] = {
  { "kind", 'k', 0, G_OPTION_ARG_STRING, &kind_id,
    N_ ("The chart, such as cost-over-time, cloud-vs-on-prem or spot-vs-reserved"), N_ ("KIND") },
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
    N_ ("A name ending in .png, .svg or .pdf, or in .csv for the data"), N_ ("FILE") },
  { "size", 0, 0, G_OPTION_ARG_STRING, &size_text, N_ ("In pixels; 1920x1080 if not given"),
    N_ ("WIDTHxHEIGHT") },
  { 0 },
};

static void
report (TlCall *call, const TlChart *chart)
{
  g_autofree char *name = g_filename_display_name (output);

  if (call->json == NULL)
    tl_cli_print_line (call, "%s: %s", name, chart->title);
  else
    {
      tl_json_add_string (call->json, "kind", kind_id);
      tl_json_add_string (call->json, "file", name);
      tl_json_add_string (call->json, "title", chart->title);
    }
  tl_cli_print_warnings (call, chart->left_out);
}

static bool
run (TlCall *call, GError **error)
{
  g_autoptr (GError) misuse = NULL;
  const TlChartKind *kind = tl_chart_kind_find (kind_id, &misuse);
  TlImageSize size = TL_DEFAULT_IMAGE_SIZE;
  TlFormat format;

  if (kind == NULL)
    return tl_cli_misuse (error, "--kind: %s", misuse->message);
  if (!tl_format_for_path (output != NULL ? output : "", &format, &misuse))
    return tl_cli_misuse (error, "-o: %s", misuse->message);
  if (size_text != NULL && !tl_image_size_parse (size_text, &size, error))
    {
      g_prefix_error (error, "--size: ");
      return false;
    }

  g_autoptr (TlPlan) plan = tl_cli_load_plan (call, call->operands[0], error);

  if (plan == NULL)
    return false;

  g_autoptr (TlEstimate) estimate = tl_estimate_new (plan);
  g_autoptr (TlChart) chart = tl_chart_kind_build_whole (kind, estimate);

  if (!tl_chart_export (chart, output, size, error))
    return false;
  report (call, chart);
  return true;
}

const TlCommand tl_chart_command = {
  "chart", "PLAN --kind KIND -o FILE", N_ ("Export a chart, or its data"), 1, 1, options, run
};
