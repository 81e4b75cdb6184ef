/* Sourced figures to pick for an input, from data/rates.json. */
#pragma once

#include "schema/tl-field.h"

typedef struct
{
  TlRecord record;
  char *group, *label;
  char *provider; /* if it is the figure of its group that goes with that provider's offers */
  double value;   /* money is in US dollars */
  char *source, *as_of;
  bool unverified;
} TlRate;

const GPtrArray *tl_rates_get (void);

/* The rate of @group that goes with @provider, or NULL. @provider may be NULL. */
const TlRate *tl_rates_find (const char *group, const char *provider);

/* Whether both name one provider, as "GCP" and "Google Cloud" do. NULL names none. */
bool tl_providers_are_same (const char *a, const char *b);
