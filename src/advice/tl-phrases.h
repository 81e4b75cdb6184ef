/* Outcomes and forecasts in a few words. Every function returns a new string. */
#pragma once

#include "tracking/tl-status.h"

/* What a strategy does: "Buy 64 GPUs and rent the rest". */
char *tl_outcome_describe (const TlOutcome *outcome);

/* "14 Mar 2027", "Ongoing" for steady use alone, or a dash. */
char *tl_outcome_describe_finish (const TlOutcome *outcome, TlDateStyle style);

/* The time between the finish and the deadline. Days are counted as on a calendar. */
char *tl_outcome_describe_slack (const TlOutcome *outcome);

/* "This plan is heading for $1,375,000, $375,000 over budget" */
char *tl_status_describe (const TlStatus *status, const char *currency);
