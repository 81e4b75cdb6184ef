/* Sourced figures to pick for an input, from data/rates.json. */
#pragma once

#include "schema/tl-field.h"

typedef struct
{
  TlRecord record;
  char *group, *label;
  double value; /* money is in US dollars */
  char *source, *as_of;
  bool unverified;
} TlRate;

const GPtrArray *tl_rates_get (void);
