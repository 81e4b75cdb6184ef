/* The top level of a plan, and its small objects. */
#include "plan/tl-fields.h"

static bool
is_foreign (const TlPlan *plan, const void *record)
{
  return !g_str_equal (plan->currency, "USD");
}
static bool
has_actuals (const TlPlan *plan, const void *record)
{
  return tl_tracking_has_actuals (&plan->tracking);
}

static bool
has_credits (const TlPlan *plan, const void *record)
{
  return plan->finance.credits > 0;
}

/* clang-format off */
static const TlField alert_fields[] = {
  { TL_REAL (TlAlert, share), SHARE (0.01, 5), REQUIRED (0.25),
    .label = N_("Alert At"), .help = N_("A share of the budget, such as 50, 80 or 100%.") },
  { 0 },
};
static const TlSchema alert_schema = { .size = sizeof (TlAlert), .fields = alert_fields };

static const TlField goal_fields[] = {
  { TL_REAL (TlGoals, budget), MONEY (TL_UNIT_MONEY), OPTIONAL (N_("None")),
    .label = N_("Budget"), .help = N_("For the whole plan. You are warned when it is passed.") },
  { TL_DATE (TlGoals, deadline), OPTIONAL (N_("None")),
    .label = N_("Deadline"), .help = N_("Every run must end by this day. Steady use does not count.") },
  { TL_REAL (TlGoals, confidence), SHARE (0.01, 0.999), .fallback = 0.9,
    .label = N_("Confidence"), .help = N_("How sure the amount to ask for should be; often 80 to 95%.") },
  { TL_TEXT (TlGoals, metric), OPTIONAL (N_("None")),
    .label = N_("Success Metric"), .help = N_("In your own words, such as “F1 of 0.9 on held-out tickets”.") },
  { TL_REAL (TlGoals, quota_gpu_hours), RANGE (TL_UNIT_GPU_HOURS, 0, 1e13), OPTIONAL (N_("None")),
    .label = N_("Quota"), .help = N_("The GPU-hours that you may hold, in whole nodes.") },
  { TL_LIST (TlGoals, alerts, alert_schema), .max = 20 },
  { 0 },
};
static const TlSchema goals_schema = { .size = sizeof (TlGoals), .fields = goal_fields };

static const TlField finance_fields[] = {
  { TL_REAL (TlFinance, discount_rate), SHARE (0, 1),
    .label = N_("Discount Rate"), .help = N_("Your yearly cost of capital, often 5 to 15%. Strategies are ranked by present cost.") },
  { TL_WHOLE (TlFinance, fiscal_year_start_month), RANGE (TL_UNIT_NONE, 1, 12), .fallback = 1,
    .label = N_("Fiscal Year Starts in Month"), .help = N_("1 is January, 4 April.") },
  { TL_REAL (TlFinance, tax_share), SHARE (0, 1),
    .label = N_("Tax"), .help = N_("VAT or sales tax that you cannot reclaim, up to about 25%. Staff bear none.") },
  { TL_REAL (TlFinance, indirect_share), SHARE (0, 5),
    .label = N_("Indirect Costs"), .help = N_("Your institution’s share on all of it, tax included; often 25 to 60%.") },
  { TL_REAL (TlFinance, contingency_share), SHARE (0, 5),
    .label = N_("Contingency"), .help = N_("A line of its own, on top of everything; often 10 to 20%.") },
  { TL_REAL (TlFinance, credits), MONEY (TL_UNIT_MONEY),
    .label = N_("Cloud Credits"), .help = N_("Shown apart. Totals and the budget stay gross.") },
  { TL_DATE (TlFinance, credits_expire), OPTIONAL (N_("Never")), .applies = has_credits,
    .label = N_("Credits Expire"), .help = N_("What is not spent by the end of this day is lost.") },
  { TL_TEXT (TlFinance, baseline), .names_from = "strategies",
    .label = N_("Baseline"), .help = N_("Payback, NPV and IRR are measured against this strategy.") },
  { TL_SOURCES },
  { TL_RANGES },
  { 0 },
};
static const TlSchema finance_schema = { .size = sizeof (TlFinance), .fields = finance_fields };

static const TlChoice splits[] = { { "category", N_("By Category") }, { "strategy", N_("By Strategy") }, { 0 } };
static const TlChoice bases[] = { { "cash", N_("Cash") }, { "amortised", N_("Amortised") }, { 0 } };
static const TlChoice works[] = {
  { "auto", NULL }, { "plan", N_("This Plan’s Work") }, { "busy-cluster", N_("A Busy Cluster") }, { 0 },
};

static const TlChoice periods[] = {
  { "auto", NULL }, { "month", N_("Months") }, { "quarter", N_("Quarters") }, { "year", N_("Fiscal Years") }, { 0 },
};

static const TlField chart_fields[] = {
  { TL_CHOICE (TlChartSettings, over_time_by, splits),
    .label = N_("Split"), .help = N_("The chosen strategy’s categories, or a line for each strategy.") },
  { TL_FLAG (TlChartSettings, shows_actuals), .fallback = true, .applies = has_actuals,
    .label = N_("Actuals in Cost Over Time"), .help = N_("That chart then shows planned, actual and forecast in place of its categories.") },
  { TL_CHOICE (TlChartSettings, on_prem_work, works),
    .label = N_("Work Compared"), .help = N_("This plan’s work only, or a cluster of its size kept busy. The budget is not affected.") },
  { TL_CHOICE (TlChartSettings, spot_work, works),
    .label = N_("Work Compared"), .help = N_("This plan’s work only, or a cluster of its size kept busy. The budget is not affected.") },
  { TL_REAL (TlChartSettings, busy_share), SHARE (0.01, 1), .fallback = 0.7,
    .label = N_("Time Kept Busy"), .help = N_("The share of the time in which the cluster has work.") },
  { TL_CHOICE (TlChartSettings, on_prem_basis, bases),
    .label = N_("Basis"), .help = N_("Money as it is paid, or purchases spread over their service.") },
  { TL_CHOICE (TlChartSettings, period, periods),
    .label = N_("Period"), .help = N_("Quarters and years follow the fiscal year.") },
  { TL_REAL (TlChartSettings, mix_owned_nodes), RANGE (TL_UNIT_NODES, 0, TL_MAX_GPUS), OPTIONAL (N_("Best")),
    .label = N_("Owned"), .help = N_("Nodes in the mix that is drawn. The budget is not affected.") },
  { TL_REAL (TlChartSettings, mix_reserved_nodes), RANGE (TL_UNIT_NODES, 0, TL_MAX_GPUS), OPTIONAL (N_("Best")),
    .label = N_("Reserved"), .help = N_("Nodes in the mix that is drawn. The budget is not affected.") },
  { TL_WHOLE (TlChartSettings, mix_reserved_months), RANGE (TL_UNIT_MONTHS, 1, TL_MAX_MONTHS), OPTIONAL (N_("Best")),
    .label = N_("Term"), .help = N_("Of the reserved nodes in the mix that is drawn.") },
  { 0 },
};
static const TlSchema charts_schema = { .size = sizeof (TlChartSettings), .fields = chart_fields };

#define SECTION(member) TL_FLAG (TlReportSettings, member), .fallback = true

static const TlField report_fields[] = {
  { SECTION (status), .applies = has_actuals, .label = N_("Status"), .help = N_("What is spent, and where the plan is heading.") },
  { SECTION (scope), .label = N_("Scope and Success"), .help = N_("The runs and the goals, and a long purpose in full.") },
  { SECTION (options), .label = N_("Options Compared"), .help = N_("Every strategy, with the two comparisons.") },
  { SECTION (cash), .label = N_("Cash and Expense"), .help = N_("What is paid for, and in which fiscal year.") },
  { SECTION (risks), .label = N_("Risks and Failure Plan"), .help = N_("The range, what moves it, and what is done about failures.") },
  { TL_FLAG (TlReportSettings, grant), .label = N_("Grant Tables"),
    .help = N_("Node-hours by run and by quarter, storage, and direct and indirect costs.") },
  { SECTION (assumptions), .label = N_("Assumptions"), .help = N_("Every input, with its source and date.") },
  { 0 },
};
const TlSchema tl_report_schema = { .size = sizeof (TlReportSettings), .fields = report_fields };

static const TlField saved_with_fields[] = {
  { TL_TEXT (TlSavedWith, calibration) },
  { TL_REAL (TlSavedWith, total), .presence = TL_OPTIONAL, .min = -G_MAXDOUBLE, .max = G_MAXDOUBLE },
  { 0 },
};
static const TlSchema saved_with_schema = { .size = sizeof (TlSavedWith), .fields = saved_with_fields };

/* A plan that names no version is in the first format, whichever is the latest. */
#define FIRST_VERSION 1

static const TlField fields[] = {
  { TL_TEXT (TlPlan, format), .fallback_text = TL_PLAN_FORMAT, .always_saved = true, .help = "It marks the file as a plan." },
  { TL_WHOLE (TlPlan, version), .min = 1, .max = TL_PLAN_VERSION, .fallback = FIRST_VERSION, .always_saved = true, .help = "Of the format." },
  { TL_TEXT (TlPlan, name), OPTIONAL (N_("Untitled plan")),
    .label = N_("Plan Name"), .help = N_("Shown on every chart.") },
  { TL_TEXT (TlPlan, team), OPTIONAL (N_("None")), .label = N_("Team"), .help = N_("Compared plans are summed by team.") },
  { TL_TEXT (TlPlan, purpose), OPTIONAL (N_("None")), .label = N_("Purpose"), .help = N_("What the money is for, as the proposal should say it.") },
  { TL_TEXT (TlPlan, notes), OPTIONAL (N_("None")),
    .label = N_("Notes"), .help = N_("For whoever opens the plan next. They are not exported.") },
  { TL_TEXT (TlPlan, currency), .fallback_text = "USD", .always_saved = true, .help = "The ISO code of all money in the plan." },
  { TL_REAL (TlPlan, currency_per_usd), RANGE (TL_UNIT_MONEY, 1e-9, 1e9), OPTIONAL (N_("No rate")), .applies = is_foreign,
    .label = N_("One US Dollar Is Worth"), .help = N_("Catalogue prices are converted at this rate and follow it. Those that you typed stay.") },
  { TL_DATE (TlPlan, start), .presence = TL_REQUIRED,
    .label = N_("Start"), .help = N_("The first day of work, purchases and reservations.") },
  { TL_WHOLE (TlPlan, horizon_months), RANGE (TL_UNIT_MONTHS, 1, TL_MAX_MONTHS), .fallback = 36, .always_saved = true,
    .label = N_("Horizon"), .help = N_("How long steady use, repeats and ownership go on: 1 to 5 years.") },
  { TL_REAL (TlPlan, overhead_share), SHARE (0, 10),
    .label = N_("Cloud Overhead"),
    /* xgettext:no-c-format */
    .help = N_("In place of itemised storage and network. As a rule of thumb 10 to 50% on top of compute.") },
  { TL_TEXT (TlPlan, chosen), .names_from = "strategies",
    .label = N_("Budget For"), .help = N_("The summary, goals and charts follow this strategy.") },
  { TL_LIST (TlPlan, runs, tl_run_schema), .max = TL_MAX_RUNS, .empty_label = N_("New run") },
  { TL_RECORD (TlPlan, goals, goals_schema) },
  { TL_RECORD (TlPlan, cloud, tl_cloud_schema) },
  { TL_RECORD (TlPlan, spot, tl_spot_schema) },
  { TL_RECORD (TlPlan, owned, tl_owned_schema) },
  { TL_RECORD (TlPlan, failures, tl_failures_schema) },
  { TL_RECORD (TlPlan, finance, finance_schema) },
  { TL_LIST (TlPlan, costs, tl_cost_schema), .max = TL_MAX_COSTS, .empty_label = N_("New cost") },
  { TL_RECORD (TlPlan, storage, tl_storage_schema) },
  { TL_RECORD (TlPlan, network, tl_network_schema) },
  { TL_RECORD (TlPlan, energy, tl_energy_schema) },
  { TL_RECORD (TlPlan, methods, tl_methods_schema) },
  { TL_LIST (TlPlan, strategies, tl_strategy_schema), .max = TL_MAX_STRATEGIES, .empty_label = N_("New strategy") },
  { TL_RECORD (TlPlan, tracking, tl_tracking_schema) },
  { TL_RECORD (TlPlan, charts, charts_schema) },
  { TL_RECORD (TlPlan, report, tl_report_schema) },
  { TL_RECORD (TlPlan, saved_with, saved_with_schema) },
  { TL_SOURCES },
  { TL_RANGES },
  { 0 },
};
const TlSchema tl_plan_schema = { .size = sizeof (TlPlan), .fields = fields };
/* clang-format on */
