/* The nodes held from one supply, and how many of them are free at each moment. */
#pragma once

#include "base/tl-base.h"

/* Moments closer than this are the same: sums of hours differ in their last bits. */
#define TL_INSTANT_HOURS 1e-7

typedef struct
{
  double nodes; /* all that it ever has; INFINITY for one that never fills */
  double opens, closes;
  GArray *steps;
  double
      shortfall; /* the fewest more nodes with which one of its refusals would not have been made */
} TlPool;

#define TL_EMPTY_POOL ((TlPool){ .opens = INFINITY, .shortfall = INFINITY })
void tl_pool_clear (TlPool *pool);

/* @to may be INFINITY. */
void tl_pool_grow (TlPool *pool, double nodes, double from, double to);
void tl_pool_take (TlPool *pool, double nodes, double from, double to);

/* Whether @nodes fit among @free ones. */
bool tl_pool_has_room (TlPool *pool, double free, double nodes);

/* Whether @nodes are free for all of @hours, from some start between *@start and @latest. It moves
 * *@start to the earliest such start, or else past starts that will never do. */
bool tl_pool_find (TlPool *pool, double nodes, double hours, double latest, double *start);
