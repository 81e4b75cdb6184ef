#include <gio/gio.h>

#include "tl-brute-force.h"
#include "tl-test.h"

#define BEST "strategies=[{'name': 'Best', 'owned_nodes': 'best', 'reserved_nodes': 'best'}];"
#define BASE_AND_DAYS \
  "runs=[{'sizing': 'steady', 'gpus': 8}, {'sizing': 'steady', 'gpus': 12, 'busy_share': 0.25}];"

static void
add_random_runs (GString *text, GRand *rand)
{
  int last_finite = -1;

  g_string_append (text, "runs=[");
  for (int i = 0, count = BETWEEN (1, 4); i < count; i++)
    {
      g_string_append_printf (text,
                              "%s{'name': 'R%d', 'gpus': %d, 'start_day': %d, 'interruptible': %s, "
                              "'stays_on_prem': %s, ",
                              i > 0 ? "," : "", i, BETWEEN (1, 12), BETWEEN (0, 40),
                              ONE_IN (3) ? "false" : "true", ONE_IN (15) ? "true" : "false");
      if (ONE_IN (3))
        {
          g_string_append_printf (text, "'sizing': 'steady', 'busy_share': '%d%%'}",
                                  BETWEEN (10, 100));
          continue;
        }
      if (last_finite >= 0 && ONE_IN (3))
        g_string_append_printf (text, "'after': 'R%d', ", last_finite);
      if (ONE_IN (2))
        g_string_append_printf (text, "'every_days': %d, ", BETWEEN (30, 70));
      g_string_append_printf (text, "'sizing': 'hours', 'gpu_hours': %d, 'count': %d}",
                              BETWEEN (1000, 9000), BETWEEN (1, 6));
      last_finite = i;
    }
  g_string_append (text, "];");
}

static char *
make_random_settings (GRand *rand)
{
  static const char *const counts[][2] = { { "best", "best" }, { "best", "best" },
                                           { "best", "best" }, { "best", "peak" },
                                           { "peak", "best" }, { "best", "1" },
                                           { "1", "best" } };
  static const char *const options[] = {
    ("strategies.0.overflow=spot; spot.mean_life_hours=9; spot.mean_wait_hours=3; "
     "cloud.spot_per_gpu_hour=1.9;"),
    "strategies.0.overflow=block;",
    "strategies.0.max_wait_hours=400;",
    "strategies.0.reserved_months=12;",
    "goals.deadline=2029-08-01;",
    "cloud.price_change_per_year=-0.3;",
    "finance.discount_rate=0.1;",
    "finance.tax_share=0.2; overhead_share=0.1;",
    "owned.delivery_months=2;",
    "owned.relative_speed=1.6;",
    "owned.gpus_per_node=6;",
    "owned.value_loss_per_year=0.3; owned.setup_cost=9000;",
    "owned.busy_kw=4; owned.idle_kw=1; owned.price_per_kwh=0.2;",
    "network.between_sites_gb=9000; network.between_sites_per_gb=0.1; network.vpc_per_month=500;",
    "costs=[{'amount': 4000, 'per': 'month', 'months': 'runs'}];",
  };
  const char *const *pair = counts[BETWEEN (0, G_N_ELEMENTS (counts) - 1)];
  GString *text = g_string_new (BEST "failures.save_minutes=3;");

  add_random_runs (text, rand);
  g_string_append_printf (text,
                          "horizon_months=%d; owned.node_price=%d; strategies.0.owned_nodes=%s; "
                          "strategies.0.reserved_nodes=%s;"
                          "cloud.reservations=[{'months': 12, 'per_gpu_hour': 1.2}, {'months': 4, "
                          "'per_gpu_hour': 1.5}];",
                          BETWEEN (6, 26), BETWEEN (5000, 90000), pair[0], pair[1]);
  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    if (ONE_IN (4))
      g_string_append (text, options[i]);
  if (ONE_IN (25))
    g_string_append (text, "cloud.on_demand_per_gpu_hour=null;");
  return g_string_free (text, FALSE);
}

static void
test_equals_brute_force (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  int owning = 0, reserving = 0, both = 0;

  for (int i = 0; i < (g_test_slow () ? 6000 : 200); i++)
    {
      g_autofree char *settings = make_random_settings (rand);
      g_autoptr (TlEstimate) estimate = tl_test_estimate ("%s", settings);
      const TlMix found =
          tl_decision_get_mix (&tl_estimate_get_chosen (estimate)->placement.decision);
      const double most = fmax (tl_place_peak (estimate->workload, TL_FIRST_SYSTEM, NULL),
                                tl_place_peak (estimate->workload, TL_FIRST_CLOUD, NULL));
      const TlMix tried =
          tl_brute_force (tl_plan_strategy (estimate->plan, 0), estimate->workload,
                          (int)fmax (most, fmax (found.owned_nodes, found.reserved_nodes)) + 4);

      if (found.owned_nodes != tried.owned_nodes || found.reserved_nodes != tried.reserved_nodes
          || (found.reserved_nodes > 0 && found.reserved_months != tried.reserved_months))
        g_error ("Found %g, %g, %d in place of %g, %g, %d for %s", found.owned_nodes,
                 found.reserved_nodes, found.reserved_months, tried.owned_nodes,
                 tried.reserved_nodes, tried.reserved_months, settings);
      owning += found.owned_nodes > 0;
      reserving += found.reserved_nodes > 0;
      both += found.owned_nodes > 0 && found.reserved_nodes > 0;
    }
  g_assert_cmpint (MIN (owning, reserving), >, 30);
  g_assert_cmpint (both, >, 10);
}

/* A node rents for 87,600 a year and is reserved for 52,560. The base is always busy; the rest
 * would rent for 21,900 a node. */
static void
test_base_is_committed (void)
{
  const TlOutcome *outcome = tl_test_outcome (BEST BASE_AND_DAYS);

  assert_close (outcome->owned.nodes, 2);
  assert_close (outcome->total, 2 * 40000 + 3 * 21900);
  outcome = tl_test_outcome (BEST BASE_AND_DAYS "owned.node_price=60000");
  assert_close (outcome->reserved.nodes, 2);
  assert_close (outcome->total, 2 * 52560 + 3 * 21900);
}

static void
test_ties_go_to_fewer_owned (void)
{
  const TlOutcome *outcome = tl_test_outcome (BEST BASE_AND_DAYS "owned.node_price=52560");

  assert_close (outcome->owned.nodes, 0);
  assert_close (outcome->reserved.nodes, 2);
}

/* Only owned GPUs, at twice the speed, do 100 hours of work in three days. */
static void
test_deadline_comes_first (void)
{
  assert_close (tl_test_outcome (BEST "owned.relative_speed=2; goals.deadline=2029-01-03")->total,
                80000);
  assert_close (tl_test_outcome (BEST "owned.relative_speed=2; goals.deadline=2029-01-01")->total,
                2000);
}

static void
test_missing_price_is_said (void)
{
  g_autoptr (TlEstimate) estimate = tl_test_estimate (BEST BASE_AND_DAYS "owned.node_price=null");

  assert_close (tl_estimate_get_chosen (estimate)->reserved.nodes, 2);
  g_assert_cmpstr (tl_test_find_warning (estimate, "not-searched")->key, ==, "owned.node_price");
}

static void
test_largest_cluster (void)
{
  const TlOutcome *outcome =
      tl_test_outcome (BEST "runs=[{'sizing': 'steady', 'gpus': 1200000}, {'sizing': 'steady', "
                            "'gpus': 800000, 'busy_share': 0.25}]");

  assert_close (outcome->owned.nodes, 300000);
  assert_close (outcome->reserved.nodes, 0);
}

static void
test_stopped_search_is_marked (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_cancellable_cancel (cancellable);

  g_autoptr (TlPlan) plan = tl_test_plan (BEST BASE_AND_DAYS);
  g_autoptr (TlEstimate) estimate =
      tl_estimate_new_after (plan, tl_catalogue_get_builtin (), NULL, cancellable);

  assert_close (tl_estimate_get_chosen (estimate)->owned.nodes, 0);
  g_assert_nonnull (tl_test_find_warning (estimate, "search-stopped"));
}

int
main (int argc, char **argv)
{
  tl_test_init (&argc, &argv);
  g_test_add_func ("/search/equals-brute-force", test_equals_brute_force);
  g_test_add_func ("/search/base-is-committed", test_base_is_committed);
  g_test_add_func ("/search/ties-go-to-fewer-owned", test_ties_go_to_fewer_owned);
  g_test_add_func ("/search/deadline-comes-first", test_deadline_comes_first);
  g_test_add_func ("/search/missing-price-is-said", test_missing_price_is_said);
  g_test_add_func ("/search/largest-cluster", test_largest_cluster);
  g_test_add_func ("/search/stopped-search-is-marked", test_stopped_search_is_marked);
  return g_test_run ();
}
