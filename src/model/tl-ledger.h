/* Ledger: what is paid, when, and for what. Every sum of money anywhere is a sum over this. */
#pragma once

#include "model/tl-place.h"

typedef enum
{
  TL_CATEGORY_ON_DEMAND,
  TL_CATEGORY_SPOT,
  TL_CATEGORY_BLOCK,
  TL_CATEGORY_RESERVED,
  TL_CATEGORY_OVERHEAD,
  TL_CATEGORY_HARDWARE,
  TL_CATEGORY_RESALE,
  TL_CATEGORY_POWER,
  TL_CATEGORY_SPACE,
  TL_CATEGORY_SUPPORT,
  TL_CATEGORY_STAFF,
} TlCategory;
#define TL_N_CATEGORIES (TL_CATEGORY_STAFF + 1)

extern const TlChoice tl_categories[];

typedef enum
{
  TL_ITEM_ON_DEMAND,
  TL_ITEM_COVERED,
  TL_ITEM_SPOT,
  TL_ITEM_BLOCK,
  TL_ITEM_RESERVED,
  TL_ITEM_RESERVED_UPFRONT,
  TL_ITEM_OVERHEAD,
  TL_ITEM_PURCHASE,
  TL_ITEM_SETUP,
  TL_ITEM_RESALE,
  TL_ITEM_FINAL_RESALE,
  TL_ITEM_IDLE_POWER,
  TL_ITEM_BUSY_POWER,
  TL_ITEM_SPACE,
  TL_ITEM_SUPPORT,
  TL_ITEM_OPERATIONS,
} TlItem;
#define TL_N_ITEMS (TL_ITEM_OPERATIONS + 1)

typedef struct
{
  TlCategory category;
  const char *label;
  const char *unit; /* of the quantity; NULL where it is money and the unit price a share */
} TlItemInfo;

extern const TlItemInfo tl_items[];

/* The TlCapacity whose hours an item pays for, or -1. */
int tl_item_get_capacity (TlItem item);

/* Hours from the start. An amount accrues evenly over it, or falls at once if it has no length. */
typedef struct
{
  double from, to;
} TlSpan;

#define TL_NO_RUN (-1)

typedef struct
{
  TlItem item;
  int run;
  TlSpan paid, used; /* as cash, and as expense */
  double quantity, unit_price;
} TlEntry;

static inline double
tl_entry_get_amount (const TlEntry *entry)
{
  return entry->quantity * entry->unit_price;
}
static inline TlSpan
tl_entry_get_span (const TlEntry *entry, TlBasis basis)
{
  return basis == TL_BASIS_CASH ? entry->paid : entry->used;
}

/* An array of TlEntry. Entries whose price is missing have NAN for it. */
GArray *tl_ledger_new (const TlWorkload *workload, const TlPlacement *placement);

/* Fills in TL_N_ITEMS of each. */
void tl_ledger_sum_items (const GArray *ledger, double *quantities, double *amounts);

/* For the parts of the ledger. */
void tl_ledger_add (GArray *ledger, TlEntry entry);
void tl_ledger_add_cloud (GArray *ledger, const TlPlan *plan, const TlPlacement *placement);
void tl_ledger_add_owned (GArray *ledger, const TlWorkload *workload, const TlPlacement *placement);

/* Adds @each for every calendar month in its span, its quantity scaled by the part of the month. */
void tl_ledger_add_monthly (GArray *ledger, TlDate start, TlEntry each);
