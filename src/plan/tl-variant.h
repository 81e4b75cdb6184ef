/* The same work done another way. These edit a plan that is not shared. */
#pragma once

#include "catalogue/tl-catalogue.h"
#include "plan/tl-plan.h"

/* Takes the offer's hardware and prices. Measured rates, GPU-hours and steady use are carried over
 * by the ratio of the two 16-bit peaks and marked as assumed; reserved nodes keep their capacity.
 */
bool tl_plan_move_to_offer (TlPlan *plan, const TlCatalogue *catalogue, const TlOffer *offer,
                            GError **error);

/* Whether any run's size was measured, and so does not follow from a GPU's figures. */
bool tl_plan_has_measured_runs (const TlPlan *plan);

/* A measured rate is taken to scale evenly. */
void tl_run_set_gpus (TlRun *run, int gpus);

/* The nearest count above or below @gpus that splits as the run does and, past one node, fills
 * its nodes. It stays within what the batch can keep busy. */
int tl_run_round_gpus (const TlRun *run, const TlPlan *plan, double gpus, bool up);

/* Multiplies the GPUs of every run that has an end. Returns whether any changed. */
bool tl_plan_scale_clusters (TlPlan *plan, double factor);

/* The index of a strategy that does what @wanted does. If there is none it adds one, named @name
 * or near it; without room for that it returns -1. */
int tl_plan_adopt_strategy (TlPlan *plan, const TlStrategy *wanted, const char *name);
