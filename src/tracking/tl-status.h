/* The plan measured against its actuals, by earned value. docs/tracking.md has the formulas. */
#pragma once

#include "analysis/tl-estimate.h"

/* Times are hours from the baseline's start. Money includes indirect costs and is gross of credits.
 */
typedef struct
{
  TlBaseline baseline; /* the frozen one, or else the plan as it stands */
  TlDate as_of;
  TlSpend invoiced; /* up to then, without indirect costs */
  double now, done_share, scheduled_share;
  double planned, earned, spent; /* usage: by now, for the work that is done, and in fact */
  double ahead, prepaid;    /* paid in fact: for blocks that are not used up, and for the rest */
  double planned_cash;      /* by now, with prepayments */
  double budget;            /* the goal, or else the baseline's total */
  double funds;             /* the same, but before the baseline's resale */
  double unplanned_prepaid; /* beyond all of the baseline's */
  double lacking_prepaid,
      lacking_other; /* planned by now and not entered; the second if over half is */
  double forecast, finish_hours, runs_out_hours; /* the last two may be NAN */
  double price, efficiency, other; /* the forecast less the baseline's expected cost */
  bool assumes_usage;              /* none is billed yet, so it is taken at the planned prices */
  bool assumes_progress, assumes_gpu_hours, has_earlier_charges, has_later_charges;
  GArray *planned_line, *actual_line, *forecast_line;
} TlStatus;

/* NULL without actuals, or without a baseline or a total to measure them against. */
TlStatus *tl_status_new (const TlEstimate *estimate);
void tl_status_free (TlStatus *status);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlStatus, tl_status_free)

static inline bool
tl_status_is_over_budget (const TlStatus *status)
{
  return status->forecast > status->budget * (1 + 1e-9);
}
