#include "model/survive/tl-copy-time.h"
#include "model/survive/tl-life.h"

/* A copy with more goes on at the pace it has shown, or is cut off if it has got nowhere. */
#define MOST_EVENTS 20000
#define SAFE_DEVIATIONS 3
#define EVENTS_FOR_A_MEAN 100000.0
#define MOST_DRAWS 2000
#define AMPLE_SLACK 10 /* times what spot is expected to add, and to a stop */

/* Progress counts work and saves. A checkpoint lies at each multiple of @piece. */
typedef struct
{
  const TlHazards *hazards;
  TlLife life;
  double piece, goal, progress;
  TlRandom faults, market;
  TlTimeSpent spent;
} Walk;

static double
get_work (const TlExposure *exposure)
{
  return exposure->expected.work + exposure->expected.redone;
}

static Walk
begin_walk (const TlExposure *exposure, double work, TlRandom random)
{
  const TlHazards *hazards = &exposure->hazards;
  const double interval = tl_or (exposure->expected.interval, INFINITY);
  const double saves = hazards->fault_rate > 0 || isfinite (hazards->spot_life)
                           ? fmax (ceil (work / interval * (1 - 1e-12)), 1)
                           : 0;

  return (Walk){ hazards,
                 tl_life_new (hazards->fault_rate, hazards->spot_life, hazards->life_cv),
                 saves > 1 ? interval + hazards->save : INFINITY,
                 work + saves * hazards->save,
                 0,
                 tl_random_branch (random, 0),
                 tl_random_branch (random, 1) };
}

static double
draw_spot_life (Walk *walk)
{
  const double hazard = tl_random_exponential (&walk->market);

  return walk->life.scale * (walk->life.shape == 1 ? hazard : pow (hazard, 1 / walk->life.shape));
}

/* Goes on until the goal, or until the time that has passed and @reserve for what is left of the
 * way come to @limit. This is the simulation's inner loop, so it keeps its state in registers. */
static void
go (Walk *walk, double restart, double limit, double reserve)
{
  const TlHazards hazards = *walk->hazards;
  const double fault_hours = 1 / hazards.fault_rate, goal = walk->goal,
               reserve_rate = reserve / goal;
  const double piece = fmin (walk->piece, goal), per_piece = (1 + 1e-12) / walk->piece;
  const bool is_preempted = isfinite (walk->life.scale);
  double progress = 0, billed = 0, waited = 0, spot = is_preempted ? 0 : INFINITY;
  int events = 0;

  while (events < MOST_EVENTS && billed + waited + reserve_rate * (goal - progress) < limit)
    {
      const double fault =
          hazards.fault_rate > 0 ? fault_hours * tl_random_exponential (&walk->faults) : INFINITY;

      /* A fault starts a fresh spot life too, unless preemptions lose no work. */
      if (is_preempted && !(spot > 0 && hazards.saves_on_notice))
        spot = draw_spot_life (walk);

      const double life = MIN (fault, spot), needed = restart + goal - progress;

      if (life >= needed)
        {
          billed += needed;
          progress = goal;
          break;
        }
      billed += life;
      events++;
      if (!is_preempted || !hazards.saves_on_notice)
        progress += (double)(gint64)(MAX (life - restart, 0) * per_piece) * piece;
      else if (fault < spot)
        progress = (double)(gint64)((progress + MAX (life - restart, 0)) * per_piece) * piece;
      else
        progress += MAX (life - restart, 0);
      if (spot <= fault)
        {
          const double wait = hazards.wait * tl_random_exponential (&walk->market);
          const double slack = limit - billed - waited - reserve_rate * (goal - progress);

          waited += MIN (wait, MAX (slack, 0));
          if (wait >= slack)
            break;
        }
      spot -= life;
      restart = hazards.restart;
    }

  const double factor = events < MOST_EVENTS ? 1 : progress > 0 ? goal / progress : INFINITY;

  walk->spent = (TlTimeSpent){ 0, billed * factor, (billed + waited) * factor, events * factor };
  walk->progress = events < MOST_EVENTS ? progress : goal;
}

static void
add_share (TlTimeSpent *sum, TlTimeSpent spent, double share)
{
  *sum = (TlTimeSpent){ sum->useful + share * spent.useful, sum->billed + share * spent.billed,
                        sum->elapsed + share * spent.elapsed,
                        sum->interruptions + share * spent.interruptions };
}

TlTimeSpent
tl_time_spent_expect (const TlSurvival *survival)
{
  return (TlTimeSpent){ survival->work + survival->setup, survival->billed, survival->elapsed,
                        survival->interruptions };
}

double
tl_exposure_get_safe_hours (const TlExposure *exposure)
{
  const TlSurvival *expected = &exposure->expected;

  return expected->elapsed
         + (expected->interruptions > 0 ? SAFE_DEVIATIONS * (expected->lost + expected->restarting)
                                              / sqrt (expected->interruptions)
                                        : 0);
}

TlCopyTime
tl_copy_time_draw (const TlExposure *exposure, const TlExposure *fall_back, double hours_left,
                   TlRandom random)
{
  const TlSurvival *expected = &exposure->expected;
  Walk walk = begin_walk (exposure, get_work (exposure), random);
  const double reserve =
      fall_back != NULL ? tl_exposure_get_safe_hours (fall_back) - expected->setup : 0;
  /* One more life can cost a restart and a piece, leaving needs a restart, and spot saves more. */
  const double margin = 2 * exposure->hazards.restart
                        + (exposure->hazards.saves_on_notice ? 0 : fmin (walk.piece, walk.goal))
                        + fmax (walk.goal - reserve, 0);

  go (&walk, 0, fall_back != NULL ? hours_left - expected->setup - margin : INFINITY, reserve);

  const double done = walk.progress / walk.goal;
  TlCopyTime time = { walk.spent };

  if (done < 1 && fall_back != NULL)
    {
      Walk rest =
          begin_walk (fall_back, (1 - done) * get_work (exposure), tl_random_branch (random, 2));

      go (&rest, walk.spent.elapsed > 0 ? exposure->hazards.restart : 0, INFINITY, 0);
      time.rest = rest.spent;
    }
  time.first.useful = done * expected->work;
  time.rest.useful = (1 - done) * expected->work;
  add_share (time.first.elapsed > 0 ? &time.first : &time.rest, (TlTimeSpent){ 1, 1, 1 },
             expected->setup);
  return time;
}

TlCopyTime
tl_copy_time_expect (const TlExposure *exposure, const TlExposure *fall_back, double hours_left,
                     int copies, TlRandom random)
{
  const TlSurvival *expected = &exposure->expected;
  const double added = expected->elapsed - fall_back->expected.elapsed,
               stop = exposure->hazards.wait + exposure->hazards.restart
                      + tl_or (expected->interval, 0);
  const int draws = (int)CLAMP (
      EVENTS_FOR_A_MEAN / copies / (tl_or (expected->interruptions, INFINITY) + 1), 1, MOST_DRAWS);
  TlCopyTime mean = { 0 };

  if (hours_left - tl_exposure_get_safe_hours (fall_back) > AMPLE_SLACK * (added + stop))
    return (TlCopyTime){ tl_time_spent_expect (expected) };
  for (int i = 0; i < draws; i++)
    {
      const TlCopyTime time = tl_copy_time_draw (exposure, fall_back, hours_left,
                                                 tl_random_branch (random, (guint64)i));

      add_share (&mean.first, time.first, 1.0 / draws);
      add_share (&mean.rest, time.rest, 1.0 / draws);
    }
  return mean;
}
