/* Seeded parts of a plan with several suppliers: settings for tl_test_plan(), or JSON records. */
#pragma once

#include "tl-test.h"

static inline void
tl_random_add_some (GString *text, GRand *rand, const char *const *options)
{
  for (; *options != NULL; options++)
    if (ONE_IN (3))
      g_string_append (text, *options);
}

static inline char *
tl_random_cloud (GRand *rand, const char *name)
{
  static const char *const options[] = {
    ", 'discount_share': 0.1",
    ", 'price_change_per_year': -0.2",
    ", 'price_steps': [{'month': 5, 'change': 0.3}]",
    ", 'credits': 30000",
    ", 'block_per_gpu_hour': 2.2, 'block_weekly_after_days': 14",
    ", 'spot_per_gpu_hour': 1.8, 'spot': {'mean_life_hours': 9}",
    ", 'storage_per_gb_month': 0.01, 'egress_per_gb': 0",
    ", 'job_limit_hours': 48, 'queue_hours': 2",
    NULL
  };
  GString *text = g_string_new (NULL);
  const int node = 2 * BETWEEN (1, 4), price = BETWEEN (20, 39), term = BETWEEN (12, 19);

  g_string_printf (text,
                   "{'name': '%s', 'gpus_per_node': %d, 'on_demand_per_gpu_hour': %de-1, "
                   "'reservations': [{'months': 12, 'per_gpu_hour': %de-1, 'upfront_share': 0.2}]",
                   name, node, price, term);
  tl_random_add_some (text, rand, options);
  return g_string_free (g_string_append_c (text, '}'), FALSE);
}

static inline char *
tl_random_system (GRand *rand, const char *name)
{
  static const char *const options[] = { ", 'relative_speed': 1.7",
                                         ", 'delivery_months': 2",
                                         ", 'life_months': 14",
                                         ", 'value_loss_per_year': 0.4",
                                         ", 'price_change_per_year': -0.15",
                                         ", 'setup_cost': 9000, 'staff_per_year': 20000",
                                         ", 'busy_kw': 4, 'idle_kw': 1, 'price_per_kwh': 0.2",
                                         ", 'support_share_per_year': 0.1",
                                         NULL };
  GString *text = g_string_new (NULL);

  g_string_printf (text,
                   "{'name': '%s', 'gpus_per_node': 4, 'node_price': %d, 'lease_months': 18, "
                   "'lease_rate': 0.1",
                   name, BETWEEN (40000, 160000));
  tl_random_add_some (text, rand, options);
  return g_string_free (g_string_append_c (text, '}'), FALSE);
}

static inline char *
tl_random_work (GRand *rand)
{
  static const char *const options[] = {
    "finance.discount_rate=0.1;",
    "finance.income_tax_rate=0.2;",
    "finance.depreciation=macrs-5;",
    "finance.tax_share=0.2; overhead_share=0.1; finance.contingency_share=0.05;",
    "storage={'per_gb_month': 0.02, 'dataset_gb': 9000};",
    "network={'egress_gb_per_month': 900, 'egress_per_gb': 0.1};",
    "costs=[{'amount': 4000, 'per': 'month'}];",
    "start=2029-03-17;",
    NULL
  };
  GString *text = g_string_new (NULL);

  g_string_printf (text, "failures.save_minutes=3; horizon_months=%d; runs=[", BETWEEN (12, 30));
  for (int i = 0, count = BETWEEN (1, 3); i < count; i++)
    {
      const int gpus = BETWEEN (1, 14), day = BETWEEN (0, 200), growth = BETWEEN (-2, 6);

      g_string_append_printf (text, "%s{'gpus': %d, 'start_day': %d, 'growth_per_year': %de-1, ",
                              i > 0 ? "," : "", gpus, day, growth);
      if (ONE_IN (3))
        g_string_append_printf (text, "'sizing': 'hours', 'gpu_hours': %d, 'every_months': 3}",
                                BETWEEN (1000, 9000));
      else
        g_string_append_printf (text, "'sizing': 'steady', 'busy_share': '%d%%'}",
                                BETWEEN (50, 100));
    }
  g_string_append (text, "];");
  tl_random_add_some (text, rand, options);
  return g_string_free (text, FALSE);
}

/* The clouds A and B, the systems R and S, perhaps something that exists, and one strategy. */
static inline char *
tl_random_company (GRand *rand)
{
  static const char *const existing[] = {
    "existing.0.from=S; existing.0.nodes=1; existing.0.months=7;",
    "existing=[{'from': 'B', 'nodes': 1, 'months': 5, 'per_gpu_hour': 1}];", NULL
  };
  g_autofree char *work = tl_random_work (rand), *a = tl_random_cloud (rand, "A"),
                  *b = tl_random_cloud (rand, "B"), *r = tl_random_system (rand, "R"),
                  *s = tl_random_system (rand, "S");
  GString *text = g_string_new (work);

  g_string_append_printf (text, "cloud=%s; owned=%s; clouds=[%s]; systems=[%s];", a, r, b, s);
  tl_random_add_some (text, rand, existing);
  g_string_append_printf (text, "strategies=[{'rent_from': '%c', 'holdings': [",
                          "AB"[BETWEEN (0, 1)]);
  for (int i = 0, count = BETWEEN (0, 4); i < count; i++)
    {
      const char from = "ABRS"[BETWEEN (0, 3)];
      const int nodes = BETWEEN (1, 3), month = BETWEEN (0, 11);

      g_string_append_printf (text, "%s{'from': '%c', 'nodes': %d, 'start_month': %d, %s}",
                              i > 0 ? "," : "", from, nodes, month,
                              ONE_IN (2) ? "'renews': false, 'lease': true" : "'lease': false");
    }
  return g_string_free (g_string_append (text, "]}];"), FALSE);
}
