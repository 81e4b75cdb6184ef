#include "analysis/tl-ranking.h"
#include "base/tl-file.h"
#include "base/tl-format.h"
#include "catalogue/tl-personal.h"
#include "cli/tl-cli.h"
#include "plan/tl-currency.h"

static char *provider, *region;

static const GOptionEntry options[] = {
  { "provider", 0, 0, G_OPTION_ARG_STRING, &provider, N_ ("Only this provider’s offers"),
    N_ ("NAME") },
  { "region", 0, 0, G_OPTION_ARG_STRING, &region,
    N_ ("Only regions that begin so, as in eu or us-east-1"), N_ ("NAME") },
  { 0 },
};

static void
write_placing (JsonBuilder *json, const TlPlacing *placing)
{
  json_builder_begin_object (json);
  tl_json_add_string (json, "provider", placing->offer->provider);
  tl_json_add_string (json, "region", placing->offer->region);
  tl_json_add_string (json, "instance", placing->offer->instance);
  tl_json_add_string (json, "gpu", placing->offer->gpu);
  tl_json_add_string (json, "as_of", placing->offer->as_of);
  tl_json_add_number (json, "total", placing->total);
  tl_json_add_number (json, "elapsed_hours", placing->elapsed_hours);
  tl_json_add_flag (json, "on_time", placing->on_time);
  json_builder_end_object (json);
}

static void
add_row (TlTable *table, const TlPlacing *placing, const TlPlan *plan, const TlCatalogue *catalogue)
{
  tl_table_add_row (table);
  tl_table_take_text (table, tl_offer_describe (placing->offer));
  tl_table_add_text (table, tl_offer_get_gpu_name (placing->offer, catalogue));
  tl_table_take_number (table, tl_format_money (placing->total, plan->currency), placing->total);
  tl_table_take_text (table, tl_placing_describe_finish (placing, plan));
  tl_table_add_text (table, placing->offer->as_of != NULL ? placing->offer->as_of : _ ("undated"));
}

static bool
run (TlCall *call, GError **error)
{
  g_autoptr (TlCatalogue) readable = tl_personal_load (error);
  g_autoptr (TlPlan) plan =
      readable != NULL ? tl_cli_load_plan (call, call->operands[0], error) : NULL;

  if (plan == NULL)
    return false;
  if (!tl_plan_check_dollar (plan, error))
    {
      tl_file_prefix_error (error, call->operands[0]);
      return false;
    }

  g_autoptr (GArray) placings = tl_rank_offers (plan, call->catalogue, NULL);
  g_autoptr (TlTable) table = tl_table_new_with_headings (
      (const char *[]){ _ ("Offer"), _ ("GPU"), _ ("Total"), _ ("Finish"), _ ("Prices Of"), NULL });
  guint counts[TL_STANDING_DOES_NOT_FIT + 1] = { 0 };

  if (call->json != NULL)
    tl_json_begin_array (call->json, "offers");
  for (guint i = 0; i < placings->len; i++)
    {
      const TlPlacing *placing = &g_array_index (placings, TlPlacing, i);

      if (!tl_offer_matches (placing->offer, provider, region))
        continue;
      counts[placing->standing]++;
      if (placing->standing == TL_STANDING_RANKED && call->json != NULL)
        write_placing (call->json, placing);
      else if (placing->standing == TL_STANDING_RANKED)
        add_row (table, placing, plan, call->catalogue);
    }
  if (call->json != NULL)
    {
      json_builder_end_array (call->json);
      tl_json_add_number (call->json, "without_price", counts[TL_STANDING_NO_PRICE]);
      tl_json_add_number (call->json, "not_fitting", counts[TL_STANDING_DOES_NOT_FIT]);
      return true;
    }

  g_autofree char *left_out = tl_describe_left_out (counts);

  tl_cli_print_line (call,
                     counts[TL_STANDING_RANKED] > 0 ? _ ("The plan under “%s” on each offer. %s")
                     : left_out[0] == '\0' ? _ ("No offer is from that provider and region.")
                                           : _ ("No offer can be ranked under “%s”. %s"),
                     tl_plan_strategy (plan, tl_plan_get_chosen (plan))->name, left_out);
  tl_cli_print_table (call, NULL, g_steal_pointer (&table));
  return true;
}

const TlCommand tl_offers_command = { "offers",
                                      "PLAN [--provider NAME] [--region NAME]",
                                      N_ ("Rank the catalogue’s offers by this plan’s total"),
                                      1,
                                      1,
                                      options,
                                      run };
