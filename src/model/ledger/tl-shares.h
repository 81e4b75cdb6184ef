/* An outcome's total, split by who is paid and by what it is for. Each split sums to the total. */
#pragma once

#include "model/ledger/tl-outcome.h"

typedef struct
{
  double supplies[TL_MAX_SUPPLIES];
  double no_supply; /* staff, and cost lines that name no supplier */

  /* A run bears what it rents and stores, and its hours' part of what held nodes cost. */
  double *runs;
  double shared; /* idle nodes, and whatever is for no one run */
} TlShares;

TlShares tl_shares_of (const TlOutcome *outcome);
void tl_shares_clear (TlShares *shares);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlShares, tl_shares_clear)
