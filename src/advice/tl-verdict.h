/* An estimate in words. Every function returns a new string. */
#pragma once

#include "analysis/tl-estimate.h"

typedef struct
{
  char *headline; /* "Reserve 32 GPUs and rent the rest: $3.3M over 3 years, $480k less than “Buy”."
                   */
  char *detail; /* the caveats; may be empty */
} TlVerdict;

TlVerdict tl_verdict_new (const TlEstimate *estimate);
void tl_verdict_clear (TlVerdict *verdict);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlVerdict, tl_verdict_clear)

/* What a strategy does: "Buy 64 GPUs and rent the rest". */
char *tl_outcome_describe (const TlOutcome *outcome, const TlPlan *plan);

/* "14 Mar 2027", "Ongoing" for steady use alone, or a dash. */
char *tl_outcome_describe_finish (const TlOutcome *outcome, const TlPlan *plan, TlDateStyle style);

/* Short remarks on strategy @index, such as "Recommended" or "Late"; may be empty. */
char *tl_estimate_remark (const TlEstimate *estimate, guint index);

/* When strategy @index has paid for itself against the first. */
char *tl_estimate_describe_break_even (const TlEstimate *estimate, guint index);

/* The time between the finish and the deadline. Days are counted as on a calendar. */
char *tl_outcome_describe_slack (const TlOutcome *outcome, const TlPlan *plan);
