/* The answers to questions in reverse, in words. */
#pragma once

#include "analysis/tl-best-model.h"
#include "analysis/tl-solve.h"

/* The answer, or which goal is in the way and by how much. */
char *tl_solution_describe (const TlSolution *solution);
char *tl_describe_best_model (const TlEstimate *best, guint run);
