#include "model/tl-status.h"

#include "base/tl-format.h"
#include "base/tl-line.h"

/* Less than this, of the work or of its cost, is too little to project from. */
#define LEAST_SHARE 1e-4

typedef struct
{
  GArray *done, *usage, *compute, *prepaid, *ahead;
} Paths;

static GArray *
trace (const TlBaseline *baseline, size_t offset)
{
  GArray *line = tl_line_new ();

  for (guint i = 0; i < baseline->path->len; i++)
    tl_line_add (line, ((const TlWaypoint *)baseline->path->pdata[i])->hours,
                 G_STRUCT_MEMBER (double, baseline->path->pdata[i], offset));
  return line;
}

static double
get_end_of (const TlStatus *status, TlDate date)
{
  return fmax (date + 1 - status->baseline.start, 0) * TL_HOURS_PER_DAY;
}

static void
sum_actuals (TlStatus *status, const TlTracking *tracking)
{
  g_autoptr (GPtrArray) days = tl_tracking_list_days (tracking);

  status->as_of = tracking->as_of != TL_NO_DATE ? tracking->as_of
                  : days->len > 0 ? ((const TlSpend *)days->pdata[days->len - 1])->date
                                  : status->baseline.start;
  status->now = get_end_of (status, status->as_of);
  status->actual_line = tl_line_new ();
  tl_line_add (status->actual_line, 0, 0);
  for (guint i = 0; i <= days->len; i++)
    {
      const TlSpend *day = i < days->len ? days->pdata[i] : NULL, *sum = &status->invoiced;
      const bool counts = day != NULL && day->date <= status->as_of;

      if (counts)
        tl_spend_add (&status->invoiced, day, 1);
      tl_line_add (status->actual_line, counts ? get_end_of (status, day->date) : status->now,
                   (sum->compute + sum->other + sum->prepaid)
                       * (1 + status->baseline.indirect_share));
      status->has_later_charges = day != NULL;
      if (!counts)
        break;
    }
}

/* The rest of the work goes at the cost and the pace of what is done; what follows it, as planned.
 */
static void
project (TlStatus *status, const Paths *paths, double earned_hours, double cost_ratio)
{
  const TlBaseline *baseline = &status->baseline;
  const double pace = earned_hours > 0 && status->done_share > LEAST_SHARE && status->now > 0
                          ? status->now / earned_hours
                          : 1;
  const double work_left = fmax (baseline->finish_hours - earned_hours, 0),
               prepaid = status->prepaid;
  const double paid = tl_line_after (status->actual_line, INFINITY);

  status->forecast_line = g_array_copy (status->actual_line);
  status->finish_hours = status->done_share < 1 ? status->now + work_left * pace : NAN;
  for (guint i = 0; i < baseline->path->len; i++)
    {
      const TlWaypoint *point = baseline->path->pdata[i];
      const double ahead = point->hours - earned_hours, working = fmin (ahead, work_left);
      const double of_work = tl_line_after (paths->usage, earned_hours + working) - status->earned;

      if (ahead > 0)
        tl_line_add (status->forecast_line, status->now + working * pace + ahead - working,
                     fmax (status->spent + point->usage + point->ahead - status->earned
                               + of_work * (cost_ratio - 1) + fmax (prepaid, point->prepaid),
                           paid));
    }
  status->forecast = fmax (tl_line_after (status->forecast_line, INFINITY),
                           status->spent + fmax (prepaid, tl_line_after (paths->prepaid, INFINITY)))
                     - baseline->resale;
  status->runs_out_hours =
      tl_line_after (status->forecast_line, INFINITY) > status->budget * (1 + 1e-9)
          ? tl_line_reaches (status->forecast_line, status->budget)
          : NAN;
}

/* @scale takes a difference so far to one over the whole work. */
static void
split (TlStatus *status, const Paths *paths, double earned_hours, double scale)
{
  const TlBaseline *baseline = &status->baseline;
  const double markup = 1 + baseline->indirect_share,
               earned_compute = tl_line_after (paths->compute, earned_hours);
  const bool overdue =
      status->done_share < 1 && status->now > baseline->finish_hours && baseline->finish_hours > 0;

  status->assumes_gpu_hours = status->invoiced.gpu_hours == 0 || baseline->gpu_hours == 0;

  const double used_share = !status->assumes_gpu_hours
                                ? status->invoiced.gpu_hours / baseline->gpu_hours
                            : overdue ? status->now / baseline->finish_hours
                                      : status->scheduled_share;

  status->efficiency = status->done_share > LEAST_SHARE
                           ? scale * earned_compute * (used_share / status->done_share - 1)
                           : 0;
  status->other =
      status->assumes_usage
          ? 0
          : scale * (markup * status->invoiced.other - (status->earned - earned_compute));
  status->price = status->forecast - (baseline->total - baseline->contingency) - status->efficiency
                  - status->other;
}

/* A block may be invoiced as usage or as a prepayment, and is paid before it is used either way. */
static void
sort_payments (TlStatus *status, const Paths *paths)
{
  const double markup = 1 + status->baseline.indirect_share,
               prepaid = markup * status->invoiced.prepaid;
  const bool has_blocks = !isnan (tl_line_reaches (paths->ahead, 0.01));

  status->prepaid = has_blocks ? fmin (prepaid, tl_line_after (paths->prepaid, INFINITY)) : prepaid;

  const double paid =
      markup * (status->invoiced.compute + status->invoiced.other) + prepaid - status->prepaid;

  status->ahead =
      fmin (fmax (paid - status->planned, 0), tl_line_after (paths->ahead, status->now));
  status->spent = paid - status->ahead;
}

static void
measure (TlStatus *status, const TlTracking *tracking, const Paths *paths)
{
  const TlBaseline *baseline = &status->baseline;

  status->scheduled_share = tl_line_after (paths->done, status->now);
  status->assumes_progress = isnan (tracking->done_share);
  status->done_share = tl_or (tracking->done_share, status->scheduled_share);

  /* When the baseline had this much done. */
  const double earned_hours =
      status->assumes_progress ? status->now
      : status->done_share == 1
          ? fmax (baseline->finish_hours, status->now)
          : tl_or (tl_line_reaches (paths->done, status->done_share), baseline->finish_hours);
  const double of_work = tl_line_after (paths->usage, fmax (baseline->finish_hours, earned_hours));

  status->planned = tl_line_after (paths->usage, status->now);
  status->planned_cash = tl_line_after (status->planned_line, status->now);
  status->earned = tl_line_after (paths->usage, earned_hours);
  sort_payments (status, paths);

  const bool has_trend = status->done_share > LEAST_SHARE && status->earned > LEAST_SHARE * of_work
                         && status->earned > 0 && status->spent > 0;

  /* Bills lag: until one comes, the work is taken to have cost what the plan says of its hours. */
  status->assumes_usage = status->spent == 0 && status->earned > 0;
  if (status->assumes_usage)
    status->spent =
        status->earned
        + (status->invoiced.gpu_hours > 0 && baseline->gpu_hours > 0
                   && status->done_share > LEAST_SHARE
               ? tl_line_after (paths->compute, earned_hours)
                     * (status->invoiced.gpu_hours / baseline->gpu_hours / status->done_share - 1)
               : 0);

  const bool projects = has_trend || status->assumes_usage;

  project (status, paths, earned_hours, projects ? status->spent / status->earned : 1);
  split (status, paths, earned_hours, projects ? of_work / status->earned : 1);
}

TlStatus *
tl_status_new (const TlEstimate *estimate)
{
  const TlTracking *tracking = &estimate->plan->tracking;

  if (!tl_tracking_has_actuals (tracking))
    return NULL;

  g_autoptr (TlStatus) status = g_new0 (TlStatus, 1);
  TlBaseline *baseline = &status->baseline;

  tl_record_copy_to (&tl_baseline_schema, &tracking->baseline, baseline);
  if (baseline->path->len == 0 && !tl_baseline_freeze (baseline, estimate, NULL))
    return NULL;

  g_autoptr (GArray) done = trace (baseline, offsetof (TlWaypoint, done_share)),
                     usage = trace (baseline, offsetof (TlWaypoint, usage));
  g_autoptr (GArray) compute = trace (baseline, offsetof (TlWaypoint, compute)),
                     prepaid = trace (baseline, offsetof (TlWaypoint, prepaid));

  g_autoptr (GArray) ahead = trace (baseline, offsetof (TlWaypoint, ahead));

  status->budget = tl_or (estimate->plan->goals.budget, baseline->total);
  status->planned_line = g_array_copy (usage);
  for (guint i = 0; i < usage->len; i++)
    g_array_index (status->planned_line, TlPoint, i).y +=
        g_array_index (prepaid, TlPoint, i).y + g_array_index (ahead, TlPoint, i).y;
  sum_actuals (status, tracking);
  measure (status, tracking, &(Paths){ done, usage, compute, prepaid, ahead });
  return g_steal_pointer (&status);
}

void
tl_status_free (TlStatus *status)
{
  tl_record_clear (&tl_baseline_schema, &status->baseline);
  g_clear_pointer (&status->planned_line, g_array_unref);
  g_clear_pointer (&status->actual_line, g_array_unref);
  g_clear_pointer (&status->forecast_line, g_array_unref);
  g_free (status);
}

char *
tl_status_describe (const TlStatus *status, const char *currency)
{
  g_autofree char *forecast = tl_format_money (status->forecast, currency),
                  *gap = tl_format_money (fabs (status->forecast - status->budget), currency);

  if (fabs (status->forecast - status->budget) <= 1e-9 * status->budget)
    return g_strdup_printf (_ ("This plan is heading for %s, as budgeted"), forecast);
  return g_strdup_printf (tl_status_is_over_budget (status)
                              ? _ ("This plan is heading for %s, %s over budget")
                              : _ ("This plan is heading for %s, %s under budget"),
                          forecast, gap);
}
