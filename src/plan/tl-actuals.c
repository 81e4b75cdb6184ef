#include "plan/tl-actuals.h"

#include "base/tl-format.h"
#include "plan/tl-fields.h"

#define SIGNED_MONEY RANGE (TL_UNIT_MONEY, -MAX_MONEY, MAX_MONEY)
#define GPU_HOURS RANGE (TL_UNIT_GPU_HOURS, 0, 1e15)
#define HOURS RANGE (TL_UNIT_HOURS, 0, 1e12)

/* clang-format off */
static const TlChoice kinds[] = {
  { "compute", N_("Compute") }, { "other", N_("Other Usage") }, { "credit", N_("Credit") },
  { "prepayment", N_("Prepayment") }, { 0 },
};

static const TlField charge_fields[] = {
  { TL_TEXT (TlCharge, name), .label = N_("Description"), .help = N_("Such as an invoice’s number.") },
  { TL_DATE (TlCharge, date), .presence = TL_REQUIRED, .label = N_("Date"), .help = N_("The last day that it covers.") },
  { TL_CHOICE (TlCharge, kind, kinds), .label = N_("Kind"), .help = N_("Hardware and commitments paid up front are prepayments.") },
  { TL_REAL (TlCharge, amount), SIGNED_MONEY, .label = N_("Amount"), .help = N_("As invoiced, before credits.") },
  { TL_REAL (TlCharge, gpu_hours), GPU_HOURS, OPTIONAL (N_("Not known")),
    .label = N_("GPU-Hours"), .help = N_("They tell a higher price from slower work.") },
  { 0 },
};
static const TlSchema charge_schema = { .size = sizeof (TlCharge), .fields = charge_fields };

static const TlField spend_fields[] = {
  { TL_DATE (TlSpend, date), .presence = TL_REQUIRED },
  { TL_REAL (TlSpend, compute), SIGNED_MONEY }, { TL_REAL (TlSpend, other), SIGNED_MONEY },
  { TL_REAL (TlSpend, credits), SIGNED_MONEY }, { TL_REAL (TlSpend, prepaid), SIGNED_MONEY },
  { TL_REAL (TlSpend, gpu_hours), GPU_HOURS },
  { 0 },
};
const TlSchema tl_spend_schema = { .size = sizeof (TlSpend), .fields = spend_fields };

static const TlField statement_fields[] = {
  { TL_TEXT (TlStatement, name) },
  { TL_TEXT (TlStatement, fingerprint) },
  { TL_REAL (TlStatement, rate), .presence = TL_OPTIONAL, .min = 1e-9, .max = 1e9 },
  { TL_LIST (TlStatement, days, tl_spend_schema), .max = 10000 },
  { 0 },
};
const TlSchema tl_statement_schema = { .size = sizeof (TlStatement), .fields = statement_fields };

static const TlField waypoint_fields[] = {
  { TL_REAL (TlWaypoint, hours), HOURS }, { TL_REAL (TlWaypoint, done_share), SHARE (0, 1) },
  { TL_REAL (TlWaypoint, usage), SIGNED_MONEY }, { TL_REAL (TlWaypoint, compute), SIGNED_MONEY },
  { TL_REAL (TlWaypoint, prepaid), SIGNED_MONEY }, { TL_REAL (TlWaypoint, ahead), SIGNED_MONEY },
  { 0 },
};
const TlSchema tl_waypoint_schema = { .size = sizeof (TlWaypoint), .fields = waypoint_fields };

static const TlField baseline_fields[] = {
  { TL_DATE (TlBaseline, frozen), .presence = TL_OPTIONAL }, { TL_DATE (TlBaseline, start), .presence = TL_OPTIONAL },
  { TL_TEXT (TlBaseline, strategy) },
  { TL_REAL (TlBaseline, total), SIGNED_MONEY }, { TL_REAL (TlBaseline, contingency), SIGNED_MONEY },
  { TL_REAL (TlBaseline, resale), SIGNED_MONEY }, { TL_REAL (TlBaseline, indirect_share), SHARE (0, 5) },
  { TL_REAL (TlBaseline, gpu_hours), GPU_HOURS }, { TL_REAL (TlBaseline, finish_hours), HOURS },
  { TL_LIST (TlBaseline, path, tl_waypoint_schema), .max = 1000 },
  { 0 },
};
const TlSchema tl_baseline_schema = { .size = sizeof (TlBaseline), .fields = baseline_fields };

static const TlField fields[] = {
  { TL_REAL (TlTracking, done_share), SHARE (0, 1), OPTIONAL (N_("On schedule")),
    .label = N_("Work Done"), .help = N_("The share of all the plan’s work, such as tokens trained.") },
  { TL_DATE (TlTracking, as_of), OPTIONAL (N_("Last charge")),
    .label = N_("As Of"), .help = N_("The day on which that much was done.") },
  { TL_LIST (TlTracking, charges, charge_schema), .max = 2000, .empty_label = N_("New charge") },
  { TL_LIST (TlTracking, statements, tl_statement_schema), .max = 500 },
  { TL_RECORD (TlTracking, baseline, tl_baseline_schema) },
  { 0 },
};
const TlSchema tl_tracking_schema = { .size = sizeof (TlTracking), .fields = fields };
/* clang-format on */

void
tl_spend_add_charge (TlSpend *sum, TlChargeKind kind, double amount)
{
  double *const sums[] = { &sum->compute, &sum->other, &sum->credits, &sum->prepaid };

  *sums[kind] += amount;
}

void
tl_spend_add (TlSpend *sum, const TlSpend *day, double rate)
{
  sum->compute += rate * day->compute;
  sum->other += rate * day->other;
  sum->credits += rate * day->credits;
  sum->prepaid += rate * day->prepaid;
  sum->gpu_hours += day->gpu_hours;
}

TlSpend
tl_spend_sum (const GPtrArray *days)
{
  TlSpend sum = { 0 };

  for (guint i = 0; i < days->len; i++)
    tl_spend_add (&sum, days->pdata[i], 1);
  return sum;
}

TlSpend *
tl_days_get (GPtrArray *days, TlDate date)
{
  guint low = 0, high = days->len;

  while (low < high)
    {
      const guint middle = (low + high) / 2;
      TlSpend *day = days->pdata[middle];

      if (day->date == date)
        return day;
      if (day->date < date)
        low = middle + 1;
      else
        high = middle;
    }

  TlSpend *day = tl_record_new (&tl_spend_schema);

  day->date = date;
  g_ptr_array_insert (days, (int)low, day);
  return day;
}

/* Whether a cluster's history spans @date. Its GPU-hours then stand in for those on bills. */
static bool
has_history (const GPtrArray *histories, TlDate date)
{
  for (guint i = 0; i < histories->len; i++)
    {
      const GPtrArray *days = histories->pdata[i];

      if (date >= ((const TlSpend *)days->pdata[0])->date
          && tl_date_first_of_month (date) <= ((const TlSpend *)days->pdata[days->len - 1])->date)
        return true;
    }
  return false;
}

static bool
is_history (const GPtrArray *days)
{
  const TlSpend sum = tl_spend_sum (days);

  return sum.gpu_hours > 0 && tl_spend_get_invoiced (&sum) == 0;
}

GPtrArray *
tl_tracking_list_days (const TlTracking *tracking)
{
  GPtrArray *days = tl_list_new ();
  g_autoptr (GPtrArray) histories = g_ptr_array_new ();

  for (guint i = 0; i < tracking->statements->len; i++)
    if (is_history (((const TlStatement *)tracking->statements->pdata[i])->days))
      g_ptr_array_add (histories, ((const TlStatement *)tracking->statements->pdata[i])->days);
  for (guint i = 0; i < tracking->statements->len; i++)
    {
      const GPtrArray *own = ((const TlStatement *)tracking->statements->pdata[i])->days;
      const bool is_bill = !is_history (own);

      for (guint j = 0; j < own->len; j++)
        {
          TlSpend day = *(const TlSpend *)own->pdata[j];

          day.gpu_hours = is_bill && has_history (histories, day.date) ? 0 : day.gpu_hours;
          tl_spend_add (tl_days_get (days, day.date), &day, 1);
        }
    }
  for (guint i = 0; i < tracking->charges->len; i++)
    {
      const TlCharge *charge = tracking->charges->pdata[i];
      TlSpend *day = tl_days_get (days, charge->date);

      /* People copy a credit with or without its minus sign. */
      tl_spend_add_charge (day, charge->kind,
                           charge->kind == TL_CHARGE_CREDIT ? fabs (charge->amount)
                                                            : charge->amount);
      day->gpu_hours += has_history (histories, charge->date) ? 0 : tl_or (charge->gpu_hours, 0);
    }
  return days;
}

char *
tl_days_describe (const GPtrArray *days, const char *currency)
{
  const TlSpend sum = tl_spend_sum (days);
  g_autoptr (TlScratch) parts = tl_scratch_new ();
  g_autoptr (TlScratch) s = tl_scratch_new ();

  if (days->len > 0)
    tl_keep (
        parts,
        g_strdup_printf (
            _ ("%s to %s"),
            tl_keep (s, tl_date_format (((const TlSpend *)days->pdata[0])->date, TL_DATE_SHORT)),
            tl_keep (s, tl_date_format (((const TlSpend *)days->pdata[days->len - 1])->date,
                                        TL_DATE_SHORT))));
  if (tl_spend_get_invoiced (&sum) != 0)
    tl_keep (parts, tl_format_money (tl_spend_get_invoiced (&sum), currency));
  if (sum.gpu_hours > 0)
    tl_keep (parts, g_strdup_printf (_ ("%s GPU-hours"),
                                     tl_keep (s, tl_format_number (sum.gpu_hours, 3))));
  return tl_scratch_join (parts, " · ");
}

char *
tl_charge_describe (const TlCharge *charge, const char *currency)
{
  g_autofree char *date = tl_date_format (charge->date, TL_DATE_SHORT),
                  *amount = tl_format_money (charge->amount, currency);

  return g_strjoin (" · ", date, _ (kinds[charge->kind].label), amount, NULL);
}

char *
tl_baseline_describe (const TlBaseline *baseline, const char *currency)
{
  if (baseline->path->len == 0)
    return g_strdup (
        _ ("No baseline is frozen, so edits to the plan move what it is measured against."));

  g_autofree char *total = tl_format_money (baseline->total, currency),
                  *date = tl_date_format (MAX (baseline->frozen, 1), TL_DATE_LONG);

  return g_strdup_printf (_ ("The baseline is %s under “%s”, frozen on %s."), total,
                          baseline->strategy != NULL ? baseline->strategy : "", date);
}
