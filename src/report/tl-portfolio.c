#include "report/tl-portfolio.h"
#include "analysis/tl-risk.h"
#include "base/tl-format.h"
#include "charts/tl-charts.h"

#include "model/tl-periods.h"
#include "model/tl-verdict.h"
#include "report/tl-assumptions.h"

typedef struct
{
  const TlEstimate *estimate;
  const TlOutcome *outcome;
  char *name;
  double rate; /* into the common currency */
  guint team;
} Member;

typedef struct
{
  TlPaper *paper;
  Member *members;
  guint n_members;
  const char *currency;
  GPtrArray *teams; /* their names */
} Portfolio;

static TlTable *
new_table (const Portfolio *portfolio, const char *corner, guint first, guint end)
{
  TlTable *table = tl_table_new_with_headings ((const char *[]){ corner, NULL });

  for (guint i = first; i < end; i++)
    tl_table_add_text (table, portfolio->members[i].name);
  return table;
}

static TlTable *
tabulate_results (const Portfolio *portfolio, guint first, guint end)
{
  const char *const names[] = { _ ("Total"),  _ ("Present cost"),  _ ("Amount to ask for"),
                                _ ("Budget"), _ ("Cash up front"), _ ("Strategy"),
                                _ ("Team"),   _ ("Finish"),        _ ("GPU-hours held") };
  TlTable *table = new_table (portfolio, _ ("Plan"), first, end);

  for (guint row = 0; row < G_N_ELEMENTS (names); row++)
    {
      tl_table_add_row (table);
      tl_table_add_text (table, names[row]);
      for (const Member *member = &portfolio->members[first]; member < &portfolio->members[end];
           member++)
        {
          const TlPlan *plan = member->estimate->plan;
          const TlOdds *odds = tl_estimate_get_odds (member->estimate);
          const double amounts[] = { member->outcome->total, member->outcome->present_cost,
                                     odds != NULL ? tl_odds_get_request (odds, plan) : NAN,
                                     plan->goals.budget, tl_outcome_get_upfront (member->outcome) };
          g_autofree char *finish =
                              tl_outcome_describe_finish (member->outcome, plan, TL_DATE_SHORT),
                          *hours = tl_format_number (member->outcome->billed_gpu_hours, 3);
          const char *const words[] = { tl_plan_strategy (plan, member->estimate->chosen)->name,
                                        plan->team != NULL ? plan->team : "–", finish, hours };

          if (row < G_N_ELEMENTS (amounts))
            tl_table_add_money (table, amounts[row] * member->rate, portfolio->currency);
          else
            tl_table_add_text (table, words[row - G_N_ELEMENTS (amounts)]);
        }
    }
  return table;
}

/* Items of lists are matched by their place. */
/* Items of a list are paired by name, not by place. Lone runs are paired whatever they are called.
 */
static void
key_by_name (const Portfolio *portfolio, TlAssumption *assumption)
{
  bool lone = g_str_has_prefix (assumption->key, "runs.");

  for (guint i = 0; i < portfolio->n_members; i++)
    lone = lone && portfolio->members[i].estimate->plan->runs->len == 1;
  if (lone || strpbrk (assumption->key, G_CSET_DIGITS) == NULL
      || g_str_has_prefix (assumption->key, "network."))
    return;
  g_free (assumption->key);
  assumption->key = g_strconcat (assumption->group, "\n", assumption->field->key, NULL);
}

static TlTable *
tabulate_differences (const Portfolio *portfolio, guint first, guint end)
{
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);
  g_autoptr (GHashTable) by_key =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
  g_autoptr (GPtrArray) inputs = g_ptr_array_new (); /* the first assumption with each key */
  TlTable *table = new_table (portfolio, _ ("Input"), first, end);
  const char *group = NULL;

  for (guint i = 0; i < portfolio->n_members; i++)
    {
      GArray *list = tl_list_assumptions (portfolio->members[i].estimate, true);

      g_ptr_array_add (lists, list);
      for (guint j = 0; j < list->len; j++)
        {
          TlAssumption *assumption = &g_array_index (list, TlAssumption, j);

          key_by_name (portfolio, assumption);

          GPtrArray *values = g_hash_table_lookup (by_key, assumption->key);

          if (values == NULL)
            {
              g_hash_table_insert (by_key, assumption->key, values = g_ptr_array_new ());
              g_ptr_array_set_size (values, (int)portfolio->n_members);
              g_ptr_array_add (inputs, assumption);
            }
          values->pdata[i] = assumption;
        }
    }
  for (guint i = 0; i < inputs->len; i++)
    {
      const TlAssumption *input = inputs->pdata[i];
      TlAssumption *const *values =
          (TlAssumption *const *)((GPtrArray *)g_hash_table_lookup (by_key, input->key))->pdata;
      bool differs = false, says_something = false;

      for (guint j = 0; j < portfolio->n_members; j++)
        {
          differs |= values[j] == NULL || !g_str_equal (values[j]->value, input->value)
                     || g_strcmp0 (values[j]->range, input->range) != 0;
          says_something |= values[j] != NULL && !values[j]->is_default;
        }
      if (!differs || !says_something)
        continue;
      if (g_strcmp0 (group, input->group) != 0)
        tl_table_add_group (table, group = input->group);
      tl_table_add_row (table);
      tl_table_add_text (table, _ (input->field->label));
      for (guint j = first; j < end; j++)
        tl_table_take_text (table, values[j] != NULL ? g_strconcat (
                                       values[j]->value, values[j]->range != NULL ? "; " : NULL,
                                       values[j]->range, NULL)
                                                     : g_strdup ("–"));
    }
  return table;
}

static int
count_months (TlDate from, TlDate to)
{
  return 12 * (tl_date_split (to).year - tl_date_split (from).year) + tl_date_split (to).month
         - tl_date_split (from).month;
}

/* Cash by month from *@start, then by team. */
static GArray *
sum_by_team (const Portfolio *portfolio, TlDate *start)
{
  GArray *cash = g_array_new (FALSE, TRUE, sizeof (double));

  *start = G_MAXINT32;
  for (guint i = 0; i < portfolio->n_members; i++)
    *start = MIN (*start, tl_date_first_of_month (portfolio->members[i].estimate->plan->start));
  for (const Member *member = portfolio->members;
       member < portfolio->members + portfolio->n_members; member++)
    {
      g_autoptr (GArray) months =
          tl_ledger_sum_periods (member->outcome->ledger, member->estimate->plan, 0, 1);

      for (guint i = 0; i < months->len; i++)
        {
          const TlPeriod *month = &g_array_index (months, TlPeriod, i);
          const guint row = (guint)count_months (*start, month->first_day) * portfolio->teams->len;

          g_array_set_size (cash, MAX (cash->len, row + portfolio->teams->len));
          g_array_index (cash, double, row + member->team) += month->cash * member->rate;
        }
    }
  return cash;
}

static TlTable *
tabulate_teams (const Portfolio *portfolio, guint first, guint end)
{
  const guint n_teams = portfolio->teams->len;
  TlDate start;
  g_autoptr (GArray) cash = sum_by_team (portfolio, &start);
  g_autofree double *totals = g_new0 (double, n_teams);
  TlTable *table = tl_table_new_with_headings ((const char *[]){ _ ("Month"), NULL });
  const guint n_months = cash->len / n_teams;

  for (guint team = first; team < end; team++)
    tl_table_add_text (table, portfolio->teams->pdata[team]);
  tl_table_add_text (table, _ ("All Teams"));
  for (guint month = 0; month <= n_months; month++)
    {
      const double *amounts =
          month < n_months ? &g_array_index (cash, double, (size_t)month *n_teams) : totals;
      double all = 0;

      tl_table_add_row (table);
      tl_table_take_text (table, month < n_months ? tl_date_format (
                                     tl_date_add_months (start, (int)month), TL_DATE_MONTH)
                                                  : g_strdup (_ ("Total")));
      for (guint team = 0; team < n_teams; team++)
        {
          all += amounts[team];
          if (team >= first && team < end)
            tl_table_add_money (table, amounts[team], portfolio->currency);
          totals[team] += month < n_months ? amounts[team] : 0;
        }
      tl_table_add_money (table, all, portfolio->currency);
    }
  return table;
}

static TlChart *
chart_teams (const Portfolio *portfolio)
{
  const guint n_teams = portfolio->teams->len;
  TlDate start;
  g_autoptr (GArray) cash = sum_by_team (portfolio, &start);
  TlChart *chart = tl_chart_new (portfolio->currency, start);
  TlPlot *plot = tl_chart_add_plot (chart, TL_MEASURE_MOMENT, TL_MEASURE_MONEY);

  chart->title = g_strdup (_ ("Cumulative cash paid by each team"));
  for (guint team = 0; team < MIN (n_teams, TL_MOST_OPTIONS); team++)
    {
      GArray *line = tl_plot_add_series (plot, g_strdup (portfolio->teams->pdata[team]),
                                         TL_SERIES_LINE, tl_ink_hue (team), tl_line_new ())
                         ->line;
      double sum = 0;

      for (guint month = 0; month <= cash->len / n_teams; month++)
        {
          tl_line_add (line, tl_date_months_to_hours (start, month), sum);
          sum +=
              month < cash->len / n_teams ? g_array_index (cash, double, month *n_teams + team) : 0;
        }
    }
  if (n_teams > TL_MOST_OPTIONS)
    tl_chart_add_note (chart, _ ("Only the first %d teams are drawn."), TL_MOST_OPTIONS);
  return chart;
}

static bool
enrol (Portfolio *portfolio, const TlEstimate *estimate, TlScratch *names, GError **error)
{
  const TlPlan *plan = estimate->plan,
               *first = portfolio->n_members > 0 ? portfolio->members->estimate->plan : plan;
  Member member = { estimate, tl_estimate_get_chosen (estimate),
                    g_strdup (tl_plan_get_title (plan)),
                    g_str_equal (plan->currency, first->currency)
                        ? 1
                        : tl_plan_get_dollar (first) / tl_plan_get_dollar (plan) };

  for (guint number = 2; g_ptr_array_find_with_equal_func (names, member.name, g_str_equal, NULL);
       number++)
    {
      g_free (member.name);
      member.name = g_strdup_printf ("%s (%u)", tl_plan_get_title (plan), number);
    }
  tl_keep (names, member.name);
  if (isnan (member.rate))
    {
      tl_fail (error, TL_ERROR_INVALID,
               _ ("“%s” is in %s and “%s” in %s. Give each that is not in US dollars its "
                  "exchange rate, currency_per_usd."),
               tl_plan_get_title (first), first->currency, member.name, plan->currency);
      return false;
    }

  char *team = plan->team != NULL ? plan->team : member.name;

  if (!g_ptr_array_find_with_equal_func (portfolio->teams, team, g_str_equal, &member.team))
    {
      member.team = portfolio->teams->len;
      g_ptr_array_add (portfolio->teams, team);
    }
  portfolio->members[portfolio->n_members++] = member;
  tl_estimate_simulate (estimate, TL_FINE, NULL);
  return true;
}

static void
add_in_parts (const Portfolio *portfolio,
              TlTable *(*tabulate) (const Portfolio *portfolio, guint first, guint end),
              guint count, guint most)
{
  for (guint first = 0; first < count; first += most)
    {
      TlTable *table = tabulate (portfolio, first, MIN (first + most, count));

      tl_paper_add_table (portfolio->paper, TL_BLOCK_TABLE, table,
                          tabulate == tabulate_results ? 1
                          : tabulate == tabulate_teams ? table->rows->len - 1
                                                       : 0);
    }
}

TlPaper *
tl_portfolio_new (const GPtrArray *estimates, guint most_columns, GError **error)
{
  g_autoptr (TlPaper) paper = tl_paper_new (g_strdup (_ ("Plans Compared")),
                                            tl_date_format (tl_date_today (), TL_DATE_LONG));
  g_autofree Member *members = g_new0 (Member, estimates->len);
  g_autoptr (GPtrArray) teams = g_ptr_array_new ();
  g_autoptr (TlScratch) names = tl_scratch_new ();
  Portfolio portfolio = { paper, members, 0,
                          ((const TlEstimate *)estimates->pdata[0])->plan->currency, teams };
  double total = 0;
  bool converts = false;

  for (guint i = 0; i < estimates->len; i++)
    {
      if (!enrol (&portfolio, estimates->pdata[i], names, error))
        return NULL;
      total += tl_estimate_get_chosen (estimates->pdata[i])->total * members[i].rate;
      converts |= members[i].rate != 1;
    }

  g_autofree char *sum = tl_format_money (total, portfolio.currency);

  tl_paper_add_text (paper, TL_BLOCK_LEAD,
                     g_strdup_printf (_ ("Together these plans cost %s."), sum));
  if (converts)
    tl_paper_add_text (paper, TL_BLOCK_PARAGRAPH,
                       g_strdup_printf (_ ("Results are in %s, at each plan’s own exchange rate."),
                                        portfolio.currency));
  tl_paper_add_text (paper, TL_BLOCK_SECTION, g_strdup (_ ("Side by Side")));
  add_in_parts (&portfolio, tabulate_results, estimates->len, most_columns);
  tl_paper_add_text (paper, TL_BLOCK_SECTION, g_strdup (_ ("What Differs")));
  add_in_parts (&portfolio, tabulate_differences, estimates->len, most_columns);
  tl_paper_add_text (paper, TL_BLOCK_SECTION, g_strdup (_ ("Cash by Team and Month")));
  tl_paper_add_chart (paper, chart_teams (&portfolio));
  add_in_parts (&portfolio, tabulate_teams, teams->len, most_columns);
  tl_paper_finish (paper);
  return g_steal_pointer (&paper);
}
