/* One copy of a run from start to end: as expected, or drawn event by event. Times are in hours. */
#pragma once

#include "base/tl-random.h"
#include "model/survive/tl-survive.h"

/* The time on one kind of capacity. It is INFINITY for a copy that is cut off. */
typedef struct
{
  double useful, billed, elapsed, interruptions;
} TlStint;

typedef struct
{
  TlStint first;
  TlStint rest; /* on demand, after falling back; else empty */
} TlCourse;

/* What a copy has before it on one kind of capacity. */
typedef struct
{
  TlHazards hazards;
  TlSurvival expected; /* gives the work, the set-up and the interval */
} TlRoad;

TlStint tl_stint_expect (const TlSurvival *survival);

/* The time to keep in hand for a whole copy on demand, with a margin for its faults. */
double tl_road_get_safe_hours (const TlRoad *road);

/* With a road to @fall_back on, the copy takes it in time to end within @hours_left. */
TlCourse tl_course_draw (const TlRoad *road, const TlRoad *fall_back, double hours_left,
                         TlRandom random);

/* The mean of such courses, for one of @copies. There is no formula for it. */
TlCourse tl_course_expect (const TlRoad *road, const TlRoad *fall_back, double hours_left,
                           int copies, TlRandom random);
