#include "report/tl-status-report.h"

#include "base/tl-format.h"
#include "base/tl-line.h"

#define NOTABLE_SHARE 0.005

static char *
date_at (const TlStatus *status, double hours, TlDateStyle style)
{
  return isnan (hours) ? NULL
                       : tl_date_format (tl_date_ending_at (status->baseline.start, hours), style);
}

static void
add_amount (TlTable *table, const char *name, double amount, const TlPlan *plan)
{
  tl_table_begin_row (table, name);
  tl_table_add_money (table, fabs (amount) < 0.005 ? 0 : amount, plan->currency);
}

static char *
tell_story (const TlStatus *status, const TlPlan *plan)
{
  const double gap = tl_spend_get_invoiced (&status->invoiced)
                         * (1 + status->baseline.indirect_share) / status->planned_cash
                     - 1;
  g_autoptr (TlScratch) parts = tl_scratch_new ();
  g_autoptr (TlScratch) s = tl_scratch_new ();

  if (isfinite (gap) && fabs (gap) > NOTABLE_SHARE && !status->assumes_usage
      && status->lacking_prepaid <= NOTABLE_SHARE * status->baseline.total)
    tl_keep (parts,
             g_strdup_printf (
                 gap < 0
                     ? _ ("On its invoices it looks %s under budget for the time that has passed.")
                     : _ ("Its invoices are %s more than was planned by now."),
                 tl_keep (s, tl_format_percent (fabs (gap)))));
  if (status->invoiced.credits > 0)
    tl_keep (parts, g_strdup_printf (
                        _ ("Credits of %s hide part of the usage."),
                        tl_keep (s, tl_format_money (status->invoiced.credits, plan->currency))));
  tl_keep (parts, g_strdup_printf (_ ("%s has bought %s of the work, where %s was due by %s."),
                                   tl_keep (s, tl_format_money (status->spent, plan->currency)),
                                   tl_keep (s, tl_format_percent (status->done_share)),
                                   tl_keep (s, tl_format_percent (status->scheduled_share)),
                                   tl_keep (s, tl_date_format (status->as_of, TL_DATE_LONG))));
  if (!isnan (status->finish_hours))
    tl_keep (parts,
             g_strdup_printf (
                 tl_plan_has_run_with (plan, TL_RUN_IS_LOAD)
                     ? _ ("At this pace its steady use ends on %s; the plan said %s.")
                     : _ ("At this pace it ends on %s; the plan said %s."),
                 tl_keep (s, date_at (status, status->finish_hours, TL_DATE_LONG)),
                 tl_keep (s, date_at (status, status->baseline.finish_hours, TL_DATE_LONG))));
  if (status->baseline.resale > 0)
    tl_keep (parts, g_strdup_printf (
                        _ ("The forecast is after %s from resale; %s is paid out before that."),
                        tl_keep (s, tl_format_money (status->baseline.resale, plan->currency)),
                        tl_keep (s, tl_format_money (status->forecast + status->baseline.resale,
                                                     plan->currency))));
  if (!isnan (status->runs_out_hours))
    tl_keep (parts, g_strdup_printf (
                        status->runs_out_hours <= status->now ? _ ("The money ran out on %s.")
                                                              : _ ("The money runs out on %s."),
                        tl_keep (s, date_at (status, status->runs_out_hours, TL_DATE_LONG))));
  return tl_scratch_join (parts, " ");
}

static char *
tell_limits (const TlStatus *status, const TlPlan *plan)
{
  g_autoptr (TlScratch) parts = tl_scratch_new ();
  g_autoptr (TlScratch) s = tl_scratch_new ();

  if (status->assumes_progress)
    tl_keep (parts, g_strdup (_ ("No progress is given, so the work is taken to be on schedule.")));
  if (status->assumes_usage)
    tl_keep (parts,
             g_strdup (_ ("No compute is billed yet, so it is counted at the planned prices.")));
  else if (status->assumes_gpu_hours)
    tl_keep (parts,
             g_strdup (_ (
                 "No GPU-hours are given, so the split takes the GPUs to have run as scheduled.")));
  if (status->unplanned_prepaid > NOTABLE_SHARE * status->baseline.total)
    tl_keep (parts,
             g_strdup_printf (
                 _ ("%s of the prepayments was not planned, and is added to the forecast. If it is "
                    "a deposit that usage draws on, take it out, or it counts twice."),
                 tl_keep (s, tl_format_money (status->unplanned_prepaid, plan->currency))));
  if (status->has_earlier_charges)
    tl_keep (parts, g_strdup (_ ("Some charges date from before the plan’s start, and are counted. "
                                 "Check that they belong to it.")));
  if (status->has_later_charges)
    tl_keep (parts, g_strdup (_ ("Entries after that day are left out. Enter later usage, or move "
                                 "As Of, to count them.")));
  if (status->lacking_prepaid > NOTABLE_SHARE * status->baseline.total)
    tl_keep (parts,
             g_strdup_printf (
                 _ ("%s of prepayments is due and not entered. The forecast still counts it."),
                 tl_keep (s, tl_format_money (status->lacking_prepaid, plan->currency))));
  if (status->lacking_other > NOTABLE_SHARE * status->baseline.total)
    tl_keep (parts, g_strdup_printf (
                        _ ("Other costs are %s short of the plan so far. If they are only missing, "
                           "the forecast is that much too low."),
                        tl_keep (s, tl_format_money (status->lacking_other, plan->currency))));
  return tl_scratch_join (parts, " ");
}

static TlTable *
tabulate_spend (const TlStatus *status, const TlPlan *plan)
{
  TlTable *table = tl_table_new_with_headings ((const char *[]){ "", "", NULL });
  const TlSpend *sum = &status->invoiced;

  add_amount (table, _ ("Usage"), sum->compute + sum->other, plan);
  if (sum->prepaid != 0)
    add_amount (table, _ ("Prepayments"), sum->prepaid, plan);
  if (sum->credits != 0)
    add_amount (table, _ ("Credits"), -sum->credits, plan);
  if (sum->credits != 0 || sum->prepaid != 0)
    add_amount (table, _ ("Invoiced"), tl_spend_get_invoiced (sum), plan);
  if (status->ahead > 0)
    add_amount (table, _ ("Paid ahead for capacity blocks"), status->ahead, plan);
  if (status->baseline.indirect_share > 0)
    add_amount (table, _ ("Usage with indirect costs"), status->spent, plan);
  add_amount (table, _ ("Usage planned by now"), status->planned, plan);
  add_amount (table, _ ("Usage planned for the work that is done"), status->earned, plan);
  return table;
}

static TlTable *
tabulate_overrun (const TlStatus *status, const TlPlan *plan)
{
  TlTable *table = tl_table_new_with_headings ((const char *[]){ "", "", NULL });

  add_amount (table, _ ("Baseline"), status->baseline.total, plan);
  if (status->baseline.contingency != 0)
    add_amount (table, _ ("Its contingency"), -status->baseline.contingency, plan);
  add_amount (table, _ ("Price: what a GPU-hour costs"), status->price, plan);
  add_amount (table, _ ("Efficiency: GPU-hours for the same work"), status->efficiency, plan);
  add_amount (table, _ ("Other costs"), status->other, plan);
  add_amount (table, _ ("Forecast"), status->forecast, plan);
  return table;
}

static TlTable *
tabulate_alerts (const TlStatus *status, const TlPlan *plan)
{
  static const double usual[] = { 0.5, 0.8, 1 };
  const GPtrArray *alerts = plan->goals.alerts;
  TlTable *table = tl_table_new_with_headings ((const char *[]){ "", "", NULL });

  for (guint i = 0; i < (alerts->len > 0 ? alerts->len : G_N_ELEMENTS (usual)); i++)
    {
      const double share = alerts->len > 0 ? ((const TlAlert *)alerts->pdata[i])->share : usual[i];
      const double hours = tl_line_reaches (status->forecast_line, share * status->funds);
      g_autofree char *date = date_at (status, hours, TL_DATE_SHORT),
                      *percent = tl_format_percent (share);

      tl_table_add_row (table);
      tl_table_take_text (table, g_strdup_printf (_ ("%s of the budget"), percent));
      tl_table_take_text (
          table, date == NULL ? g_strdup (_ ("Not reached"))
                              : g_strdup_printf (hours <= status->now && !status->assumes_usage
                                                     ? _ ("Passed on %s")
                                                     : _ ("Expected on %s"),
                                                 date));
    }
  return table;
}

void
tl_paper_add_status (TlPaper *paper, const TlStatus *status, const TlPlan *plan)
{
  tl_paper_add_text (paper, TL_BLOCK_PARAGRAPH, tell_story (status, plan));
  tl_paper_add_text (paper, TL_BLOCK_PARAGRAPH, tell_limits (status, plan));
  tl_paper_add_titled (paper, _ ("From Baseline to Forecast"), tabulate_overrun (status, plan),
                       true);
  tl_paper_add_titled (paper, _ ("So Far"), tabulate_spend (status, plan), false);
  tl_paper_add_titled (paper, _ ("Alerts"), tabulate_alerts (status, plan), false);
}

void
tl_json_add_status (JsonBuilder *builder, const TlStatus *status)
{
  if (status == NULL)
    {
      tl_json_add_string (builder, "status", NULL);
      return;
    }

  g_autoptr (TlScratch) s = tl_scratch_new ();

  tl_json_begin_object (builder, "status");
  tl_json_add_string (builder, "as_of", tl_keep (s, tl_date_format (status->as_of, TL_DATE_ISO)));
  tl_json_add_number (builder, "done_share", status->done_share);
  tl_json_add_number (builder, "baseline", status->baseline.total);
  tl_json_add_number (builder, "budget", status->budget);
  tl_json_add_number (builder, "planned", status->planned);
  tl_json_add_number (builder, "earned", status->earned);
  tl_json_add_number (builder, "spent", status->spent);
  tl_json_add_number (builder, "credits", status->invoiced.credits);
  tl_json_add_number (builder, "prepaid", status->invoiced.prepaid);
  tl_json_add_number (builder, "invoiced", tl_spend_get_invoiced (&status->invoiced));
  tl_json_add_number (builder, "forecast", status->forecast);
  tl_json_add_number (builder, "price", status->price);
  tl_json_add_number (builder, "efficiency", status->efficiency);
  tl_json_add_number (builder, "other", status->other);
  tl_json_add_string (builder, "finish",
                      tl_keep (s, date_at (status, status->finish_hours, TL_DATE_ISO)));
  tl_json_add_string (builder, "runs_out",
                      tl_keep (s, date_at (status, status->runs_out_hours, TL_DATE_ISO)));
  json_builder_end_object (builder);
}
