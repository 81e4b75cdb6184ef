/* The top level of a plan, and its small objects. */
#include "plan/tl-fields.h"

/* clang-format off */
static const TlField goal_fields[] = {
  { TL_REAL (TlGoals, budget), MONEY (TL_UNIT_MONEY), OPTIONAL (N_("None")),
    .label = N_("Budget"), .help = N_("For the whole plan. You are warned when it is passed.") },
  { TL_DATE (TlGoals, deadline), OPTIONAL (N_("None")),
    .label = N_("Deadline"), .help = N_("Every run must end by this day. Steady use does not count.") },
  { TL_REAL (TlGoals, confidence), SHARE (0.01, 0.999), .fallback = 0.9 },
  { TL_TEXT (TlGoals, metric), OPTIONAL (N_("None")),
    .label = N_("Success Metric"), .help = N_("In your own words, such as “F1 of 0.9 on held-out tickets”.") },
  { 0 },
};
static const TlSchema goals_schema = { .size = sizeof (TlGoals), .fields = goal_fields };

static const TlField finance_fields[] = {
  { TL_REAL (TlFinance, discount_rate), SHARE (0, 1),
    .label = N_("Discount Rate"), .help = N_("Your yearly cost of capital, often 5 to 15%. Strategies are ranked by present cost.") },
  { TL_WHOLE (TlFinance, fiscal_year_start_month), RANGE (TL_UNIT_NONE, 1, 12), .fallback = 1 },
  { TL_SOURCES },
  { 0 },
};
static const TlSchema finance_schema = { .size = sizeof (TlFinance), .fields = finance_fields };

static const TlChoice splits[] = { { "category", N_("By Category") }, { "strategy", N_("By Strategy") }, { 0 } };
static const TlChoice bases[] = { { "cash", N_("Cash") }, { "amortised", N_("Amortised") }, { 0 } };
static const TlChoice works[] = {
  { "auto", NULL }, { "plan", N_("This Plan’s Work") }, { "busy-cluster", N_("A Busy Cluster") }, { 0 },
};

static const TlField chart_fields[] = {
  { TL_CHOICE (TlChartSettings, over_time_by, splits),
    .label = N_("Split"), .help = N_("The chosen strategy’s categories, or a line for each strategy.") },
  { TL_CHOICE (TlChartSettings, on_prem_work, works),
    .label = N_("Work Compared"), .help = N_("This plan’s work only, or a cluster of its size kept busy. The budget is not affected.") },
  { TL_CHOICE (TlChartSettings, spot_work, works),
    .label = N_("Work Compared"), .help = N_("This plan’s work only, or a cluster of its size kept busy. The budget is not affected.") },
  { TL_REAL (TlChartSettings, busy_share), SHARE (0.01, 1), .fallback = 0.7,
    .label = N_("Time Kept Busy"), .help = N_("The share of the time in which the cluster has work.") },
  { TL_CHOICE (TlChartSettings, on_prem_basis, bases),
    .label = N_("Basis"), .help = N_("Money as it is paid, or purchases spread over their service.") },
  { 0 },
};
static const TlSchema charts_schema = { .size = sizeof (TlChartSettings), .fields = chart_fields };

static const TlField saved_with_fields[] = {
  { TL_TEXT (TlSavedWith, calibration) },
  { TL_REAL (TlSavedWith, total), .presence = TL_OPTIONAL, .min = -G_MAXDOUBLE, .max = G_MAXDOUBLE },
  { 0 },
};
static const TlSchema saved_with_schema = { .size = sizeof (TlSavedWith), .fields = saved_with_fields };

static const TlField fields[] = {
  { TL_TEXT (TlPlan, format), .fallback_text = TL_PLAN_FORMAT, .always_saved = true },
  { TL_WHOLE (TlPlan, version), .min = 1, .max = TL_PLAN_VERSION, .fallback = TL_PLAN_VERSION, .always_saved = true },
  { TL_TEXT (TlPlan, name), OPTIONAL (N_("Untitled plan")),
    .label = N_("Plan Name"), .help = N_("Shown on every chart.") },
  { TL_TEXT (TlPlan, notes), OPTIONAL (N_("None")),
    .label = N_("Notes"), .help = N_("For whoever opens the plan next.") },
  { TL_TEXT (TlPlan, currency), .fallback_text = "USD", .always_saved = true,
    .label = N_("Currency"), .help = N_("An ISO code such as USD or EUR. Amounts are not converted.") },
  { TL_DATE (TlPlan, start), .presence = TL_REQUIRED,
    .label = N_("Start"), .help = N_("The first day of work, purchases and reservations.") },
  { TL_WHOLE (TlPlan, horizon_months), RANGE (TL_UNIT_MONTHS, 1, TL_MAX_MONTHS), .fallback = 36, .always_saved = true,
    .label = N_("Horizon"), .help = N_("How long steady use, repeats and ownership go on: 1 to 5 years.") },
  { TL_REAL (TlPlan, overhead_share), SHARE (0, 10),
    .label = N_("Cloud Overhead"), .help = N_("Storage, network and orchestration. As a rule of thumb 10 to 50% on top of compute.") },
  { TL_TEXT (TlPlan, chosen), .names_from = "strategies",
    .label = N_("Budget For"), .help = N_("The summary, goals and charts follow this strategy.") },
  { TL_LIST (TlPlan, runs, tl_run_schema), .max = TL_MAX_RUNS, .empty_label = N_("New run") },
  { TL_RECORD (TlPlan, goals, goals_schema) },
  { TL_RECORD (TlPlan, cloud, tl_cloud_schema) },
  { TL_RECORD (TlPlan, spot, tl_spot_schema) },
  { TL_RECORD (TlPlan, owned, tl_owned_schema) },
  { TL_RECORD (TlPlan, failures, tl_failures_schema) },
  { TL_RECORD (TlPlan, finance, finance_schema) },
  { TL_LIST (TlPlan, strategies, tl_strategy_schema), .max = TL_MAX_STRATEGIES, .empty_label = N_("New strategy") },
  { TL_RECORD (TlPlan, charts, charts_schema) },
  { TL_RECORD (TlPlan, saved_with, saved_with_schema) },
  { TL_SOURCES },
  { 0 },
};
const TlSchema tl_plan_schema = { .size = sizeof (TlPlan), .fields = fields };
/* clang-format on */
