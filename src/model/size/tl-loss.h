/* L = E + A / N^alpha + B / D^beta, as Epoch AI refitted it to the Chinchilla data. It describes
 * one data set and tokenizer, so it ranks plans and does not promise a loss. */
#pragma once

#include "model/size/tl-shape.h"

double tl_loss_predict (double parameters, double tokens);

/* The tokens that reach @loss, or NAN if no number does with so few parameters. */
double tl_loss_get_tokens_for (double parameters, double loss);

/* The parameters with the lowest loss for 6 N D = @flop. */
double tl_loss_get_best_parameters (double flop);

/* The law holds for pre-training language models on fresh data; for other runs the loss is NAN. */
bool tl_loss_applies_to (const TlRun *run);
double tl_loss_of_run (const TlRun *run);
