#include "charts/tl-charts.h"
#include "export/tl-markdown.h"
#include "plan/tl-template.h"
#include "report/tl-proposal.h"
#include "tl-test.h"
#include "tracking/tl-baseline.h"
#include "tracking/tl-status.h"

/* 8 GPUs for 100 days at 2.50 cost 48,000. Day 50 is 19 February. */
#define PLAN "runs.0.gpu_hours=19200; tracking.done_share=0.4;"
#define SPENT(more) \
  "tracking.charges=[{'date': '2029-02-19', 'amount': 26400" more \
  "}, {'date': '2029-01-09', 'kind': 'credit', 'amount': -4800}];"

static void
test_credits_hide_an_overrun (void)
{
  g_autoptr (TlEstimate) estimate = tl_test_estimate (
      PLAN SPENT ("") "goals.budget=48000; goals.alerts=[{'share': 0.5}, {'share': 0.8}]");
  g_autoptr (TlStatus) status = tl_status_new (estimate);
  g_autoptr (TlPaper) paper = tl_proposal_new (estimate);
  g_autofree char *text = tl_paper_to_markdown (paper);
  g_autoptr (TlChart) chart = tl_chart_cost_over_time (estimate);

  assert_close (status->forecast, 26400 / 0.4);
  assert_close (status->finish_hours, 125 * 24);
  assert_close (status->runs_out_hours, 48000.0 / 26400 * 50 * 24);
  assert_close (status->efficiency, 48000 * 0.25);
  assert_close (status->price, 48000 * 1.25 * 0.1);
  assert_contains (text, "looks 10% under budget");
  assert_contains (chart->title, "heading for $66,000, $18,000 over budget");
  assert_contains (tl_test_find_warning (estimate, "alert")->message, "50%");
  g_assert_nonnull (tl_test_find_warning (estimate, "forecast-over-budget"));
}

static void
test_gpu_hours_split_the_overrun (void)
{
  g_autoptr (TlEstimate) estimate = tl_test_estimate (PLAN SPENT (
      ", 'gpu_hours': 7680") "tracking.charges.2.date=2029-02-01; tracking.charges.2.kind=other; "
                             "tracking.charges.2.amount=400");
  g_autoptr (TlStatus) status = tl_status_new (estimate);

  assert_close (status->efficiency, 0);
  assert_close (status->other, 400);
  assert_close (status->price, 19200 * (26400.0 / 7680 - 2.5));
}

static void
test_baseline_stays (void)
{
  g_autoptr (TlEstimate) approved = tl_test_estimate (PLAN SPENT (""));
  g_autoptr (TlPlan) plan = tl_plan_copy (approved->plan);

  g_assert_true (tl_baseline_freeze (&plan->tracking.baseline, approved, NULL));
  g_assert_true (tl_test_edit (plan, "cloud.on_demand_per_gpu_hour=9; start=2030-01-01", NULL));
  tl_test_assert_survives_saving (plan);

  g_autoptr (TlEstimate) estimate = tl_estimate_new (plan, tl_catalogue_get_builtin ());
  g_autoptr (TlStatus) status = tl_status_new (estimate);

  assert_close (status->budget, 48000);
  assert_close (status->planned, 24000);

  g_autoptr (TlPaper) paper = tl_proposal_new (estimate);
  g_autofree char *text = tl_paper_to_markdown (paper);

  assert_contains (text, "ending on 5 May 2029"); /* day 125 */
}

/* Before any bill, and on schedule, every template is heading for its own total. */
static void
test_on_plan_forecasts_the_plan (void)
{
  for (const TlTemplate *entry = tl_templates; entry->id != NULL; entry++)
    {
      g_autoptr (TlPlan) plan = tl_test_template (entry->id);

      g_assert_true (
          tl_test_edit (plan,
                        "finance.contingency_share=0.1; finance.indirect_share=0.3; "
                        "finance.tax_share=0.2; tracking.charges=[{'date': '2027-01-01'}]",
                        NULL));

      g_autoptr (TlEstimate) estimate = tl_estimate_new (plan, tl_catalogue_get_builtin ());
      g_autoptr (TlStatus) status = tl_status_new (estimate);
      const TlOutcome *outcome = tl_estimate_get_chosen (estimate);

      assert_close (status->forecast,
                    outcome->total - outcome->categories[TL_CATEGORY_CONTINGENCY]);
    }
}

static void
test_prepayment_is_not_a_trend (void)
{
  g_autoptr (TlEstimate) estimate = tl_test_estimate (
      PLAN "finance.indirect_share=0.5; tracking.charges=[{'date': '2029-02-19', 'amount': 19200}, "
           "{'date': '2029-01-01', 'kind': 'prepayment', 'amount': 1000}]");
  g_autoptr (TlStatus) status = tl_status_new (estimate);

  assert_close (status->forecast, 1.5 * (48000 + 1000));
  assert_close (status->unplanned_prepaid, 1500);
}

static void
test_slow_work_needs_more_blocks (void)
{
  static const char *const kinds[] = { "compute", "prepayment" };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autoptr (TlEstimate) estimate = tl_test_estimate (
          PLAN "strategies.0.overflow=block; finance.tax_share=0.25; tracking.as_of=2029-02-19; "
               "tracking.charges=[{'date': '2029-01-01', 'kind': '%s', 'amount': 48000}]",
          kinds[i]);
      g_autoptr (TlStatus) status = tl_status_new (estimate);

      assert_close (status->forecast, 125 * 24 * 8 * 2 * 1.25);
      assert_close (status->ahead, 24000);
    }
}

static void
test_later_credit_changes_nothing (void)
{
  g_autoptr (TlEstimate) estimate =
      tl_test_estimate ("runs.0.gpu_hours=19200; tracking.charges=[{'date': '2029-02-19', "
                        "'amount': 30000}, {'date': '2029-12-01', 'kind': 'credit', 'amount': 9}]");
  g_autoptr (TlStatus) status = tl_status_new (estimate);

  assert_close (status->forecast, 60000);
}

static void
test_unbilled_compute_is_not_free (void)
{
  g_autoptr (TlEstimate) estimate = tl_test_estimate (
      PLAN "tracking.charges=[{'date': '2029-02-19', 'kind': 'other', 'amount': 100}]");
  g_autoptr (TlStatus) status = tl_status_new (estimate);

  assert_close (status->forecast, 48100);
}

static void
test_hours_count_once (void)
{
  g_autoptr (TlPlan) plan =
      tl_test_plan ("tracking.charges=[{'date': '2029-01-31', 'amount': 9, 'gpu_hours': 70}]; "
                    "tracking.statements=[{'days': [{'date': '2029-01-20', 'gpu_hours': 70}]}]");
  g_autoptr (GPtrArray) days = tl_tracking_list_days (&plan->tracking);

  assert_close (tl_spend_sum (days).gpu_hours, 70);
}

/* A node of 40,000 that sells for some 30,000: the net is within the budget, and the cash is not.
 */
static void
test_cash_runs_out_before_resale (void)
{
#define OWNED \
  "runs.0.gpus=4; strategies.0.owned_nodes=1; owned.value_loss_per_year=0.25; " \
  "tracking.charges=[{'date': '2029-01-01', 'kind': 'prepayment', 'amount': %d}]; goals.budget=%s"
  g_autoptr (TlEstimate) on_plan = tl_test_estimate (OWNED, 1, "null"),
                         dearer = tl_test_estimate (OWNED, 70000, "60000");
  g_autoptr (TlStatus) status = tl_status_new (on_plan);

  g_assert_cmpfloat (status->baseline.resale, >, 0);
  g_assert_true (isnan (status->runs_out_hours));
  assert_contains (tl_test_find_warning (dearer, "forecast-over-budget")->message,
                   "before the resale");
}

/* Storage costs 3,000 a month, and only 100 of it is entered by day 50. The rest is still to come.
 */
static void
test_missing_other_costs_set_no_trend (void)
{
  g_autoptr (TlEstimate) estimate = tl_test_estimate (
      "runs.0.gpu_hours=19200; storage.dataset_gb=1000; storage.per_gb_month=3; horizon_months=4; "
      "tracking.charges=[{'date': '2029-02-19', 'amount': 24000}, {'date': '2029-02-19', 'kind': "
      "'other', 'amount': 100}]");
  g_autoptr (TlStatus) status = tl_status_new (estimate);
  const double due = 3000 * (1 + 19 / 28.0);

  assert_within (status->forecast, tl_estimate_get_chosen (estimate)->total - due + 100, 0.003);
  assert_within (status->lacking_other, due - 100, 0.03);
}

int
main (int argc, char **argv)
{
  tl_test_init (&argc, &argv);
  g_test_add_func ("/status/credits-hide-an-overrun", test_credits_hide_an_overrun);
  g_test_add_func ("/status/gpu-hours-split-the-overrun", test_gpu_hours_split_the_overrun);
  g_test_add_func ("/status/baseline-stays", test_baseline_stays);
  g_test_add_func ("/status/on-plan-forecasts-the-plan", test_on_plan_forecasts_the_plan);
  g_test_add_func ("/status/prepayment-is-not-a-trend", test_prepayment_is_not_a_trend);
  g_test_add_func ("/status/slow-work-needs-more-blocks", test_slow_work_needs_more_blocks);
  g_test_add_func ("/status/later-credit-changes-nothing", test_later_credit_changes_nothing);
  g_test_add_func ("/status/unbilled-compute-is-not-free", test_unbilled_compute_is_not_free);
  g_test_add_func ("/status/hours-count-once", test_hours_count_once);
  g_test_add_func ("/status/cash-runs-out-before-resale", test_cash_runs_out_before_resale);
  g_test_add_func ("/status/missing-other-costs-set-no-trend",
                   test_missing_other_costs_set_no_trend);
  return g_test_run ();
}
