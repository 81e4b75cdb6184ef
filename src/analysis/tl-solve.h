/* Questions in reverse: the input with which the chosen strategy just meets a goal. */
#pragma once

#include "base/tl-threads.h"
#include "model/ledger/tl-outcome.h"

#define TL_SOLUTION_FIGURES 3 /* to which an amount of work is found */

typedef enum
{
  TL_FEWEST_GPUS,
  TL_MOST_WORK
} TlQuestion;

typedef struct
{
  TlQuestion question;
  guint run;
  bool is_met;  /* if not, the rest is what comes nearest */
  double value; /* GPUs, or the run's work in its own terms */
  TlPlan *plan;
  TlOutcome *outcome;
  double total_before;
} TlSolution;

/* Fails if the plan lacks the goal, or the run has no end. */
TlSolution *tl_solve (const TlPlan *plan, TlQuestion question, guint run, GCancellable *cancellable,
                      GError **error);
void tl_solution_free (TlSolution *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlSolution, tl_solution_free)

/* The run whose copies take the longest in all, or -1 if none has an end. */
int tl_workload_get_longest_run (const TlWorkload *workload);
