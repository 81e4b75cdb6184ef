#include "../core/tl-random-supply.h"
#include "tl-bench.h"

#define ROUNDS 21
#define SMALL_PLANS 200
#define MOST_NODES 4

/* Five suppliers, ten holdings and five years of growth. */
static const char company[] =
    "horizon_months=60; finance.discount_rate=0.1; finance.income_tax_rate=0.21;"
    "runs=[{'sizing': 'steady', 'gpus': 48, 'growth_per_year': 0.4}, {'sizing': 'steady', 'gpus': "
    "20, "
    "'busy_share': 0.4, 'growth_per_year': 0.2}, {'sizing': 'hours', 'gpus': 256, 'gpu_hours': "
    "129024, "
    "'every_months': 6, 'growth_per_year': 0.3}];"
    "cloud={'name': 'A', 'gpu': 'h100-sxm', 'on_demand_per_gpu_hour': 3, 'price_change_per_year': "
    "-0.1, "
    "'reservations': [{'months': 12, 'per_gpu_hour': 2.3}, {'months': 24, 'per_gpu_hour': 2.1}]};"
    "clouds=[{'name': 'B', 'gpu': 'b200', 'on_demand_per_gpu_hour': 11, 'credits': 250000, "
    "'reservations': [{'months': 36, 'per_gpu_hour': 6.5}]}, {'name': 'C', 'gpu': 'h200', "
    "'on_demand_per_gpu_hour': 3.5, 'reservations': [{'months': 12, 'per_gpu_hour': 2.6}]}];"
    "owned={'name': 'R', 'gpu': 'b200', 'node_price': 420000, 'lease_months': 36, 'lease_rate': "
    "0.09, "
    "'value_loss_per_year': 0.3, 'busy_kw': 11, 'idle_kw': 3, 'price_per_kwh': 0.1, "
    "'space_per_kw_month': 180, 'support_share_per_year': 0.1, 'staff_per_year': 150000};"
    "systems=[{'name': 'S', 'gpu': 'h100-sxm', 'node_price': 250000, 'busy_kw': 8, "
    "'price_per_kwh': 0.1, "
    "'space_per_kw_month': 180}];"
    "strategies=[{'holdings': [{'from': 'R', 'nodes': 2}, {'from': 'S'}, {'from': 'A'}, {'from': "
    "'R', "
    "'start_month': 12, 'lease': true}, {'from': 'B', 'start_month': 18}, {'from': 'C', "
    "'start_month': 24}, "
    "{'from': 'R', 'start_month': 30, 'lease': true}, {'from': 'S', 'start_month': 36}, {'from': "
    "'A', "
    "'start_month': 42, 'nodes': 3}, {'from': 'C', 'start_month': 48, 'nodes': 4}]}];";

static double
time_estimate (const char *more, int rounds)
{
  g_autoptr (TlPlan) plan = tl_test_plan ("%s%s", company, more);
  double times[ROUNDS];

  for (int i = 0; i < rounds; i++)
    {
      const double start = tl_bench_milliseconds ();

      tl_estimate_unref (tl_estimate_new (plan, tl_catalogue_get_builtin ()));
      times[i] = tl_bench_milliseconds () - start;
    }
  return tl_bench_median (times, (size_t)rounds);
}

/* Every way to share up to @left more nodes among the holdings from @first on. */
static double
try_everything (const TlWorkload *workload, TlDecision *decision, guint first, int left)
{
  g_autoptr (TlOutcome) outcome = tl_outcome_new (workload, decision);
  double least = outcome->feasible ? outcome->net_present_cost : INFINITY;

  for (guint i = first; i < decision->n_holdings && left > 0; i++)
    {
      decision->holdings[i].nodes++;
      least = fmin (least, try_everything (workload, decision, i, left - 1));
      decision->holdings[i].nodes--;
    }
  return least;
}

static double
find_least (const TlWorkload *workload)
{
  TlDecision decision = { 0 };
  double least = INFINITY;

  for (guint16 supply = 0; supply < workload->n_supplies; supply++)
    for (int month = 0; month < workload->plan->horizon_months; month += 12)
      for (int kind = 0; kind < 2; kind++)
        {
          const bool is_cloud = workload->supplies[supply].cloud != NULL;

          if (!is_cloud || kind == 0 || month + 12 < workload->plan->horizon_months)
            tl_decision_add (
                &decision, (TlHolding){ supply, 0, is_cloud && kind, !is_cloud && kind, 0, month });
        }
  for (decision.rent_from = 0; decision.rent_from < workload->n_supplies; decision.rent_from++)
    if (workload->supplies[decision.rent_from].cloud != NULL)
      least = fmin (least, try_everything (workload, &decision, TL_MIX_HOLDINGS, MOST_NODES));
  return least;
}

static void
bench_quality (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (8);
  double worst = 0, found = 0;

  for (int i = 0; i < SMALL_PLANS; i++)
    {
      g_autofree char *settings = tl_random_company (rand);
      g_autoptr (TlEstimate) estimate = tl_test_estimate (
          "%s horizon_months=24; strategies=[{'optimise': true, 'decide_every_months': 12}]",
          settings);
      const double cost = tl_estimate_get_chosen (estimate)->net_present_cost;
      const double gap = cost > 0 ? 1 - find_least (estimate->workload) / cost : 0;

      found += gap < 1e-9;
      worst = fmax (worst, gap);
    }
  tl_bench_at_least ("Small plans on which no schedule of four nodes beats the optimiser",
                     100 * found / SMALL_PLANS, 95, "%");
  tl_bench_at_most ("The most by which one does", 100 * worst, 0.5, "%");
}

int
main (void)
{
  tl_init ();
  tl_bench_at_most ("Five suppliers, ten holdings and five years of growth",
                    time_estimate ("", ROUNDS), 2, "ms");
  tl_bench_at_most ("The cheapest schedule for the same",
                    time_estimate ("strategies.0.optimise=true", 3), 1000, "ms");
  bench_quality ();
  return 0;
}
