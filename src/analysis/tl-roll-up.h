/* The chosen strategies of several plans, summed by team and month in one currency. */
#pragma once

#include "analysis/tl-estimate.h"

typedef struct
{
  const TlEstimate *estimate;
  char *name;  /* unlike any other member's */
  double rate; /* into the common currency */
  guint team;
} TlRolledPlan;

typedef struct
{
  TlRolledPlan *members;
  guint n_members;
  GPtrArray *teams;     /* their names; a plan without a team is one of its own */
  const char *currency; /* the first plan's */
  double total;
  TlDate start; /* of the first month */
  guint n_months;
  GArray *cash; /* by month, then by team */
} TlRollUp;

#define TL_ALL G_MAXUINT

/* It borrows the @estimates. Fails if a plan's currency cannot be turned into the first's. */
TlRollUp *tl_roll_up_new (const GPtrArray *estimates, GError **error);
void tl_roll_up_free (TlRollUp *roll_up);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlRollUp, tl_roll_up_free)

/* What @team, or TL_ALL of them, pays from month @first up to but without month @end. */
double tl_roll_up_sum (const TlRollUp *roll_up, guint team, guint first, guint end);
