#include "tracking/tl-status.h"

#include "base/tl-line.h"
#include "tracking/tl-baseline.h"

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

/* The last day with billed usage, as a credit or a job may be dated long after it; else the last.
 */
static TlDate
find_last_billed (const GPtrArray *days, TlDate start)
{
  for (guint i = days->len; i-- > 0;)
    if (((const TlSpend *)days->pdata[i])->compute != 0
        || ((const TlSpend *)days->pdata[i])->other != 0)
      return ((const TlSpend *)days->pdata[i])->date;
  return days->len > 0 ? ((const TlSpend *)days->pdata[days->len - 1])->date : start;
}

static void
sum_actuals (TlStatus *status, const TlTracking *tracking)
{
  g_autoptr (GPtrArray) days = tl_tracking_list_days (tracking);
  const double markup = 1 + status->baseline.indirect_share;
  double paid = 0;

  status->as_of = tracking->as_of != TL_NO_DATE ? tracking->as_of
                                                : find_last_billed (days, status->baseline.start);
  status->now = get_end_of (status, status->as_of);
  status->actual_line = tl_line_new ();
  tl_line_add (status->actual_line, 0, 0);
  TL_FOR_EACH_ITEM (const TlSpend, day, days)
    {
      status->has_later_charges = day->date > status->as_of;
      status->has_earlier_charges |= day->date < status->baseline.start && day->compute != 0;
      if (status->has_later_charges)
        break;
      tl_spend_add (&status->invoiced, day, 1);
      /* Usage builds up to its date, and a prepayment falls on it. */
      tl_line_add (status->actual_line, get_end_of (status, day->date),
                   paid += markup * (day->compute + day->other));
      if (day->prepaid != 0)
        tl_line_add (status->actual_line, get_end_of (status, day->date),
                     paid += markup * day->prepaid);
    }
  tl_line_add (status->actual_line, status->now, paid);
}

/* One kind of usage: in fact, as planned for the work that is done, and as planned for all of it.
 */
typedef struct
{
  double spent, earned, whole;
} Stream;

static double
get_ratio (const TlStatus *status, Stream stream)
{
  return status->done_share > LEAST_SHARE && stream.earned > LEAST_SHARE * stream.whole
                 && stream.earned > 0
             ? fmax (stream.spent, 0) / stream.earned
             : 1;
}

/* Other costs that lag are more often not yet billed, or not entered, than saved for good. */
static double
get_other_ratio (const TlStatus *status, Stream other)
{
  return fmax (get_ratio (status, other), 1);
}

/* The rest of the work goes at the cost and the pace of what is done; what follows it, as planned.
 */
static void
project (TlStatus *status, const Paths *paths, double earned_hours, Stream compute, Stream other)
{
  const TlBaseline *baseline = &status->baseline;
  const double pace = earned_hours > 0 && status->done_share > LEAST_SHARE && status->now > 0
                          ? status->now / earned_hours
                          : 1;
  const double work_left = fmax (baseline->finish_hours - earned_hours, 0),
               paid = tl_line_after (status->actual_line, INFINITY);
  GArray *line = status->forecast_line = g_array_copy (status->actual_line);

  status->finish_hours = status->done_share < 1 ? status->now + work_left * pace : NAN;
  TL_FOR_EACH_ITEM (const TlWaypoint, point, baseline->path)
    {
      const double later = point->hours - earned_hours, working = fmin (later, work_left);
      const double more_compute =
          tl_line_after (paths->compute, earned_hours + working) - compute.earned;
      const double more_other =
          tl_line_after (paths->usage, earned_hours + working) - status->earned - more_compute;
      const double overrun = more_compute * (get_ratio (status, compute) - 1)
                             + more_other * (get_other_ratio (status, other) - 1);

      if (later > 0)
        tl_line_add (line, status->now + working * pace + later - working,
                     fmax (status->spent + point->usage - status->earned + overrun
                               + point->ahead * get_ratio (status, compute)
                               + fmax (status->prepaid, point->prepaid),
                           paid));
    }
  for (guint i = line->len - 1; i > status->actual_line->len; i--)
    g_array_index (line, TlPoint, i - 1).y =
        fmin (g_array_index (line, TlPoint, i - 1).y, g_array_index (line, TlPoint, i).y);
  status->forecast =
      fmax (tl_line_after (line, INFINITY),
            status->spent + fmax (status->prepaid, tl_line_after (paths->prepaid, INFINITY)))
      - baseline->resale;
  status->runs_out_hours = tl_line_after (line, INFINITY) > status->funds * (1 + 1e-9)
                               ? tl_line_reaches (line, status->funds)
                               : NAN;
}

static void
split (TlStatus *status, Stream compute, Stream other)
{
  const TlBaseline *baseline = &status->baseline;
  const bool overdue =
      status->done_share < 1 && status->now > baseline->finish_hours && baseline->finish_hours > 0;
  const double used_share = !status->assumes_gpu_hours
                                ? status->invoiced.gpu_hours / baseline->gpu_hours
                            : status->assumes_usage ? status->done_share
                            : overdue               ? status->now / baseline->finish_hours
                                                    : status->scheduled_share;

  status->efficiency = status->done_share > LEAST_SHARE && compute.earned > 0
                           ? compute.whole * (used_share / status->done_share - 1)
                           : 0;
  status->other = other.spent - other.earned
                  + (other.whole - other.earned) * (get_other_ratio (status, other) - 1);
  status->price = status->forecast - (baseline->total - baseline->contingency) - status->efficiency
                  - status->other;
}

/* The compute that is used up. Blocks may be invoiced as usage or as prepayments, and as they are
 * bought or as they run; they are taken to follow whichever the sum lies nearer to. */
static double
get_compute_spent (TlStatus *status, const Paths *paths)
{
  const double markup = 1 + status->baseline.indirect_share,
               prepaid = markup * status->invoiced.prepaid;
  const double used = tl_line_after (paths->compute, status->now),
               ahead = tl_line_after (paths->ahead, status->now);
  const bool has_blocks = !isnan (tl_line_reaches (paths->ahead, 0.01));

  status->prepaid = has_blocks ? fmin (prepaid, tl_line_after (paths->prepaid, INFINITY)) : prepaid;
  status->unplanned_prepaid = fmax (status->prepaid - tl_line_after (paths->prepaid, INFINITY), 0);

  const double paid = markup * status->invoiced.compute + prepaid - status->prepaid;

  status->ahead = ahead > 0 && paid > used + ahead / 2 ? paid * ahead / (used + ahead) : 0;
  return paid - status->ahead;
}

static void
measure (TlStatus *status, const TlTracking *tracking, const Paths *paths)
{
  const TlBaseline *baseline = &status->baseline;

  status->scheduled_share = tl_line_after (paths->done, status->now);
  status->assumes_progress = isnan (tracking->done_share);
  status->assumes_gpu_hours = status->invoiced.gpu_hours == 0 || baseline->gpu_hours == 0;
  status->done_share = tl_or (tracking->done_share, status->scheduled_share);

  /* When the baseline had this much done. */
  const double earned_hours =
      status->assumes_progress ? status->now
      : status->done_share == 1
          ? fmax (baseline->finish_hours, status->now)
          : tl_or (tl_line_reaches (paths->done, status->done_share), baseline->finish_hours);
  const double end = fmax (baseline->finish_hours, earned_hours);

  status->planned = tl_line_after (paths->usage, status->now);
  status->planned_cash = tl_line_after (status->planned_line, status->now);
  status->earned = tl_line_after (paths->usage, earned_hours);

  Stream compute = { get_compute_spent (status, paths),
                     tl_line_after (paths->compute, earned_hours),
                     tl_line_after (paths->compute, end) };
  Stream other = { (1 + baseline->indirect_share) * status->invoiced.other,
                   status->earned - compute.earned,
                   tl_line_after (paths->usage, end) - compute.whole };

  /* Bills lag: until one comes, the work is taken to have cost what the plan says of its hours. */
  status->assumes_usage =
      compute.spent == 0 && (compute.earned > 0 || (other.spent == 0 && other.earned > 0));
  if (status->assumes_usage)
    {
      compute.spent = compute.earned
                      * (!status->assumes_gpu_hours && status->done_share > LEAST_SHARE
                             ? status->invoiced.gpu_hours / baseline->gpu_hours / status->done_share
                             : 1);
      other.spent = other.spent == 0 ? other.earned : other.spent;
    }
  status->spent = compute.spent + other.spent;
  status->lacking_other = other.spent < other.earned / 2 ? other.earned - other.spent : 0;
  status->lacking_prepaid = fmax (tl_line_after (paths->prepaid, status->now) - status->prepaid, 0);
  project (status, paths, earned_hours, compute, other);
  split (status, compute, other);
}

TlStatus *
tl_status_new (const TlEstimate *estimate)
{
  const TlTracking *tracking = &estimate->plan->tracking;

  if (!tl_tracking_has_actuals (tracking))
    return NULL;

  g_autoptr (TlStatus) status = g_new0 (TlStatus, 1);
  TlBaseline *baseline = &status->baseline;

  tl_record_copy_to (&tracking->baseline, baseline);
  if (baseline->path->len == 0 && !tl_baseline_freeze (baseline, estimate, NULL))
    return NULL;

  g_autoptr (GArray) done = trace (baseline, offsetof (TlWaypoint, done_share)),
                     usage = trace (baseline, offsetof (TlWaypoint, usage));
  g_autoptr (GArray) compute = trace (baseline, offsetof (TlWaypoint, compute)),
                     prepaid = trace (baseline, offsetof (TlWaypoint, prepaid));

  g_autoptr (GArray) ahead = trace (baseline, offsetof (TlWaypoint, ahead));

  status->budget = tl_or (estimate->plan->goals.budget, baseline->total);
  status->funds = tl_or (estimate->plan->goals.budget, baseline->total + baseline->resale);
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
  tl_record_clear (&status->baseline);
  g_clear_pointer (&status->planned_line, g_array_unref);
  g_clear_pointer (&status->actual_line, g_array_unref);
  g_clear_pointer (&status->forecast_line, g_array_unref);
  g_free (status);
}
