/* A fixed number of nodes, and how many of them are taken at each moment. */
#pragma once

#include "base/tl-base.h"

/* Moments closer than this are the same: sums of hours differ in their last bits. */
#define TL_INSTANT_HOURS 1e-7

typedef struct
{
  double nodes;
  double opens, closes;
  GArray *steps;
  double enough; /* the fewest nodes with which one of its refusals would not have been made */
} TlPool;

void tl_pool_init (TlPool *pool, double nodes, double opens, double closes);
void tl_pool_clear (TlPool *pool);

/* Whether @nodes more fit beside @taken. */
bool tl_pool_has_room (TlPool *pool, double taken, double nodes);

/* Whether @nodes are free for all of @hours, from some start between *@start and @latest. It moves
 * *@start to the earliest such start, or else past starts that will never do. */
bool tl_pool_find (TlPool *pool, double nodes, double hours, double latest, double *start);

void tl_pool_take (TlPool *pool, double nodes, double from, double to);
