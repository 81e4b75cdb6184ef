#include "advice/tl-chances.h"
#include "analysis/tl-finance.h"
#include "analysis/tl-risk.h"
#include "base/tl-format.h"
#include "charts/tl-charts.h"

#define GAP_SHARE 0.1
#define CASH_HUE 6
#define EXPENSE_HUE 5

TlChart *
tl_chart_spend_by_period (const TlEstimate *estimate)
{
  const TlPlan *plan = estimate->plan;
  const TlOutcome *outcome = tl_estimate_get_chosen (estimate);
  const TlPeriodLength length = tl_finance_get_period_length (estimate);
  TlChart *chart = tl_chart_new_for_chosen (estimate);
  g_autoptr (GArray) periods = tl_finance_list_periods (estimate);
  g_autoptr (TlScratch) s = tl_scratch_new ();

  chart->subtitle = g_strdup_printf (
      length == TL_PERIOD_MONTH ? _ ("Cash paid and expense in each month, for “%s” under “%s”.")
      : length == TL_PERIOD_QUARTER
          ? _ ("Cash paid and expense in each quarter, for “%s” under “%s”.")
          : _ ("Cash paid and expense in each fiscal year, for “%s” under “%s”."),
      tl_plan_get_title (plan), tl_plan_strategy (plan, estimate->chosen)->name);
  if (chart->title != NULL)
    return chart;

  TlPlot *plot = tl_chart_add_plot (chart, TL_MEASURE_MOMENT, TL_MEASURE_MONEY);
  GArray *cash = tl_plot_add_series (plot, g_strdup (_ ("Cash")), TL_SERIES_AREA,
                                     tl_ink_hue (CASH_HUE), tl_line_new ())
                     ->line;
  GArray *expense = tl_plot_add_series (plot, g_strdup (_ ("Expense")), TL_SERIES_LINE,
                                        tl_ink_hue (EXPENSE_HUE), tl_line_new ())
                        ->line;
  double most = -1;
  guint busiest = 0;

  chart->start = g_array_index (periods, TlPeriod, 0).first_day;
  for (guint i = 0; i < periods->len; i++)
    {
      const TlPeriod *period = &g_array_index (periods, TlPeriod, i);
      const double from = (period->first_day - chart->start) * TL_HOURS_PER_DAY,
                   to =
                       (tl_date_add_months (period->first_day, tl_period_length_get_months (length))
                        - chart->start)
                       * TL_HOURS_PER_DAY;
      const double paid = tl_period_get_outlay (period), gap = GAP_SHARE * (to - from);

      g_array_append_vals (
          cash,
          (TlPoint[]){
              { from + gap, 0 }, { from + gap, paid }, { to - gap, paid }, { to - gap, 0 } },
          4);
      g_array_append_vals (expense,
                           (TlPoint[]){ { from, period->expense }, { to, period->expense } }, 2);
      tl_landmarks_add (plot->periods, tl_period_get_name (period, length), (from + to) / 2, NAN);
      busiest = paid > most ? i : busiest;
      most = fmax (most, paid);
    }
  chart->title = g_strdup_printf (_ ("The most cash due in one period is %s%s (%s)"),
                                  tl_keep (s, tl_format_money_short (most, plan->currency)),
                                  outcome->assumes_a_price ? "*" : "",
                                  ((const TlLandmark *)plot->periods->pdata[busiest])->label);

  g_autofree char *bad =
      tl_estimate_get_odds (estimate) != NULL ? tl_describe_bad_period (estimate, length) : NULL;

  if (bad != NULL && bad[0] != '\0')
    tl_chart_add_note (chart, "%s", bad);
  if (outcome->categories[TL_CATEGORY_RESALE] != 0)
    tl_chart_add_note (chart, _ ("Cash is drawn before %s of resale. Expense is net of it."),
                       tl_keep (s, tl_format_money_short (-outcome->categories[TL_CATEGORY_RESALE],
                                                          plan->currency)));
  return chart;
}
