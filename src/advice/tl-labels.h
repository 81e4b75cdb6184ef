/* What the model's terms are called. */
#pragma once

#include "model/ledger/tl-ledger.h"

typedef struct
{
  const char *name;
  const char *unit; /* NULL if the quantity is money and the price a share, "" if units are mixed */
} TlItemLabel;

/* These two are translated where they are used. */
extern const TlChoice tl_categories[];
extern const TlItemLabel tl_item_labels[];

const char *tl_capacity_get_price_name (TlCapacity capacity);
const char *tl_factor_get_name (TlFactor factor);
const char *tl_memory_part_get_name (TlMemoryPart part);
char *tl_memory_describe_layout (const TlMemory *memory); /* "ZeRO-3 and full recomputation" */
char *tl_memory_describe_fit (const TlMemory *memory);    /* "Fits: 61 of 80 GB" */
