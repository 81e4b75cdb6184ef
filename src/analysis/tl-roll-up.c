#include "analysis/tl-roll-up.h"

#include "model/ledger/tl-periods.h"

static int
count_months (TlDate from, TlDate to)
{
  return 12 * (tl_date_split (to).year - tl_date_split (from).year) + tl_date_split (to).month
         - tl_date_split (from).month;
}

static bool
is_taken (const TlRollUp *roll_up, const char *name)
{
  for (guint i = 0; i < roll_up->n_members; i++)
    if (g_str_equal (roll_up->members[i].name, name))
      return true;
  return false;
}

static const TlRolledPlan *
enrol (TlRollUp *roll_up, const TlEstimate *estimate, const TlPlan *first)
{
  const TlPlan *plan = estimate->plan;
  TlRolledPlan member = { estimate, g_strdup (tl_plan_get_title (plan)),
                          g_str_equal (plan->currency, first->currency)
                              ? 1
                              : tl_plan_get_dollar (first) / tl_plan_get_dollar (plan) };

  for (guint number = 2; is_taken (roll_up, member.name); number++)
    {
      g_free (member.name);
      member.name = g_strdup_printf ("%s (%u)", tl_plan_get_title (plan), number);
    }

  char *team = plan->team != NULL ? plan->team : member.name;

  if (!g_ptr_array_find_with_equal_func (roll_up->teams, team, g_str_equal, &member.team))
    {
      member.team = roll_up->teams->len;
      g_ptr_array_add (roll_up->teams, team);
    }
  roll_up->start = MIN (roll_up->start, tl_date_first_of_month (plan->start));
  roll_up->members[roll_up->n_members] = member;
  return &roll_up->members[roll_up->n_members++];
}

static void
add_cash (TlRollUp *roll_up, const TlRolledPlan *member)
{
  const TlOutcome *outcome = tl_estimate_get_chosen (member->estimate);
  g_autoptr (GArray) months = tl_ledger_sum_periods (outcome->ledger, member->estimate->plan, 0, 1);

  roll_up->total += outcome->total * member->rate;
  TL_FOR_EACH (const TlPeriod, period, months)
    {
      const guint month = (guint)count_months (roll_up->start, period->first_day);

      roll_up->n_months = MAX (roll_up->n_months, month + 1);
      g_array_set_size (roll_up->cash, roll_up->n_months * roll_up->teams->len);
      g_array_index (roll_up->cash, double, (month * roll_up->teams->len) + member->team) +=
          period->cash * member->rate;
    }
}

TlRollUp *
tl_roll_up_new (const GPtrArray *estimates, GError **error)
{
  const TlPlan *first = ((const TlEstimate *)estimates->pdata[0])->plan;
  g_autoptr (TlRollUp) roll_up = g_new (TlRollUp, 1);

  *roll_up = (TlRollUp){ .members = g_new (TlRolledPlan, estimates->len),
                         .teams = g_ptr_array_new (),
                         .currency = first->currency,
                         .start = G_MAXINT32,
                         .cash = g_array_new (FALSE, TRUE, sizeof (double)) };
  for (guint i = 0; i < estimates->len; i++)
    {
      const TlRolledPlan *member = enrol (roll_up, estimates->pdata[i], first);

      if (isnan (member->rate))
        {
          tl_fail (error, TL_ERROR_INVALID,
                   _ ("“%s” is in %s and “%s” in %s. Give each that is not in US dollars its "
                      "exchange rate, currency_per_usd."),
                   tl_plan_get_title (first), first->currency, member->name,
                   member->estimate->plan->currency);
          return NULL;
        }
    }
  for (guint i = 0; i < roll_up->n_members; i++)
    add_cash (roll_up, &roll_up->members[i]);
  return g_steal_pointer (&roll_up);
}

void
tl_roll_up_free (TlRollUp *roll_up)
{
  for (guint i = 0; i < roll_up->n_members; i++)
    g_free (roll_up->members[i].name);
  g_free (roll_up->members);
  g_ptr_array_unref (roll_up->teams);
  g_array_unref (roll_up->cash);
  g_free (roll_up);
}

double
tl_roll_up_sum (const TlRollUp *roll_up, guint team, guint first, guint end)
{
  const guint n_teams = roll_up->teams->len;
  double sum = 0;

  for (guint i = first * n_teams; i < end * n_teams; i++)
    if (team == TL_ALL || i % n_teams == team)
      sum += g_array_index (roll_up->cash, double, i);
  return sum;
}
