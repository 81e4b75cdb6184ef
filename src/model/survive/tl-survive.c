#include "model/survive/tl-survive.h"
#include "model/size/tl-shape.h"

#define SHORTEST_INTERVAL (1 / 3600.0)
#define EXACT_PIECES 256 /* longer runs go on at the long-run rate */
#define FEW_PIECES 12    /* up to here a short last piece can pay */
#define EQUAL_PIECES 1e-12
#define NOTICE_CELLS 128
#define NOTICE_LIVES 32.0
#define LONG_RUN_LIVES 1e7
#define REMEMBERED 64
#define GOLDEN 0.6180339887498949

typedef struct
{
  double billed, interruptions;
} Cost;

/* The work cut into intervals: @count pieces, of which the last holds @last. */
typedef struct
{
  double count, last;
} Pieces;

typedef struct
{
  const TlHazards *hazards;
  TlLife life;
  double mean_life, work;
} Run;

typedef struct
{
  TlHazards hazards;
  TlSurvival survival;
} Answer;

typedef double (*Objective) (const Run *run, double interval);

static Pieces
cut (double work, double interval)
{
  const double count = MAX (ceil (work / interval * (1 - 1e-12)), 1);

  return (Pieces){ count, CLAMP (work - (count - 1) * interval, 0, interval) };
}

static double
exponential_piece (const Run *run, double work)
{
  return run->mean_life * exp (run->hazards->restart / run->mean_life)
         * expm1 ((work + run->hazards->save) / run->mean_life);
}

/* The cost of the last @count pieces from a life that begins with a restart of @restart, given
 * the cost @after of each smaller count. @alive[j] is S(restart + j full pieces). The chance of
 * completing nothing at all is left to the caller. */
static Cost
one_life (const double *alive, const Cost *after, int count, double held, double alive_at_end)
{
  Cost cost = { held, 1 - alive_at_end };

  for (int j = 1; j < count; j++)
    {
      const double chance = alive[j] - (j + 1 < count ? alive[j + 1] : alive_at_end);

      cost.billed += chance * after[count - j].billed;
      cost.interruptions += chance * after[count - j].interruptions;
    }
  return cost;
}

/* The recursion B(n, r) of docs/model.md, with the interruptions counted alongside. */
static Cost
weibull_cost (const Run *run, double interval)
{
  const Pieces pieces = cut (run->work, interval);
  const int count = (int)MIN (pieces.count, EXACT_PIECES);
  const double full = interval + run->hazards->save, last = pieces.last + run->hazards->save,
               restart = run->hazards->restart;
  double alive[EXACT_PIECES + 1] = { 0 }, held = 0, reached = 0;
  Cost after[EXACT_PIECES + 1] = { 0 };

  for (int m = 1; m <= count; m++)
    {
      const double end = restart + (m - 1) * full + last;
      const double alive_at_end = tl_life_survival (&run->life, end);

      alive[m] = full - last < EQUAL_PIECES * full
                     ? alive_at_end
                     : tl_life_survival (&run->life, restart + m * full);

      held += tl_life_integral (&run->life, reached, end);
      reached = end;

      const Cost cost = one_life (alive, after, m, held, alive_at_end);
      const double progresses = m == 1 ? alive_at_end : alive[1];

      after[m] = (Cost){ cost.billed / progresses, cost.interruptions / progresses };
    }

  /* The first life is fresh and needs no restart. */
  const double end = (count - 1) * full + last;
  const double alive_at_end = tl_life_survival (&run->life, end);

  for (int j = 1; j < count; j++)
    alive[j] = tl_life_survival (&run->life, j * full);

  Cost cost = one_life (alive, after, count, tl_life_integral (&run->life, 0, end), alive_at_end);
  const double stalls = 1 - (count == 1 ? alive_at_end : alive[1]);
  const double further_lives =
      pieces.count > count ? (pieces.count - count) / tl_life_pieces (&run->life, restart, full)
                           : 0;

  if (stalls > 0)
    {
      cost.billed += stalls * after[count].billed;
      cost.interruptions += stalls * after[count].interruptions;
    }
  cost.billed += further_lives * run->mean_life;
  cost.interruptions += further_lives;
  return isnan (cost.billed) ? (Cost){ INFINITY, INFINITY } : cost;
}

static Cost
cost_at (const Run *run, double interval)
{
  if (run->life.shape != 1)
    return weibull_cost (run, interval);

  const Pieces pieces = cut (run->work, interval);
  const double billed =
      (pieces.count > 1 ? (pieces.count - 1) * exponential_piece (run, interval) : 0)
      + exponential_piece (run, pieces.last);

  return (Cost){ billed, billed / run->mean_life };
}

static double
billed_at (const Run *run, double interval)
{
  return cost_at (run, interval).billed;
}

static double
long_run_billed_at (const Run *run, double interval)
{
  return run->mean_life
         / (interval
            * tl_life_pieces (&run->life, run->hazards->restart, interval + run->hazards->save));
}

/* Golden-section search over the logarithm of the interval. */
static double
minimise (const Run *run, Objective objective, double shortest, double longest, double precision)
{
  double low = log (shortest), high = log (longest);
  double left = high - GOLDEN * (high - low), right = low + GOLDEN * (high - low);
  double at_left = objective (run, exp (left)), at_right = objective (run, exp (right));

  while (high - low > precision)
    if (at_left <= at_right)
      {
        high = right;
        right = left;
        at_right = at_left;
        left = high - GOLDEN * (high - low);
        at_left = objective (run, exp (left));
      }
    else
      {
        low = left;
        left = right;
        at_left = at_right;
        right = low + GOLDEN * (high - low);
        at_right = objective (run, exp (right));
      }
  return exp (at_left <= at_right ? left : right);
}

/* With exponential lives the best interval is M(1 - e^-y), where y + e^-y - 1 = C / M. */
static double
best_long_run_interval (const Run *run)
{
  const double cost = run->hazards->save / run->mean_life;
  double y = sqrt (2 * cost) + cost;

  if (cost == 0)
    return SHORTEST_INTERVAL;
  if (run->life.shape != 1)
    return minimise (run, long_run_billed_at, SHORTEST_INTERVAL,
                     MAX (100 * (run->mean_life + run->hazards->save + run->hazards->restart), 1),
                     0.005);
  for (int i = 0; i < 6; i++)
    y += (y + expm1 (-y) - cost) / expm1 (-y);
  return MAX (-run->mean_life * expm1 (-y), SHORTEST_INTERVAL);
}

/* Equal pieces waste no save, so the search is over their number, from the long-run optimum. */
static double
best_interval (const Run *run)
{
  double count = MAX (round (run->work / best_long_run_interval (run)), 1);

  if (run->hazards->save == 0 || (count > EXACT_PIECES && run->life.shape != 1))
    return run->work / count;

  double least = billed_at (run, run->work / count);

  for (double step = exp2 (floor (log2 (CLAMP (count / 8, 1, 16)))); step >= 1;)
    {
      const double fewer = count > step ? billed_at (run, run->work / (count - step)) : INFINITY;
      const double more = fewer < least || run->work / (count + step) < SHORTEST_INTERVAL
                              ? INFINITY
                              : billed_at (run, run->work / (count + step));

      if (MIN (fewer, more) < least * (1 - 1e-9))
        {
          count += fewer < more ? -step : step;
          least = MIN (fewer, more);
        }
      else
        step /= 2;
    }

  double best = run->work / count;

  for (int pieces = MAX ((int)MIN (count, FEW_PIECES + 1), 2);
       run->life.shape != 1 && pieces <= MIN (count + 1, FEW_PIECES); pieces++)
    {
      const double uneven =
          minimise (run, billed_at, run->work / pieces, run->work / (pieces - 1), 0.01);
      const double billed = billed_at (run, uneven);

      if (billed < least)
        {
          least = billed;
          best = uneven;
        }
    }
  return best;
}

/* The preemptions met in @hours of progress when none of them loses any: the renewal equation, on a
 * grid that keeps each life's mean. */
static double
count_preemptions (const TlLife *life, double hours, double restart)
{
  const double progress_per_life = tl_life_integral (life, restart, INFINITY);
  const double exact_hours = MIN (hours, NOTICE_LIVES * tl_life_integral (life, 0, INFINITY));
  const double cell = exact_hours / NOTICE_CELLS;
  double alive[NOTICE_CELLS + 1], fresh[NOTICE_CELLS + 1], after[NOTICE_CELLS + 1], count = 0;

  for (int j = 0; j <= NOTICE_CELLS; j++)
    {
      alive[j] = tl_life_integral (life, restart + j * cell, restart + (j + 1) * cell) / cell;
      fresh[j] = tl_life_integral (life, j * cell, (j + 1) * cell) / cell;
    }

  /* after[m]: the lives that end while m cells are done, from a life that begins with a restart. */
  after[0] = 1 / tl_life_survival (life, restart) - 1;
  for (int m = 1; m <= NOTICE_CELLS; m++)
    {
      const double alive_at_end = tl_life_survival (life, restart + m * cell);
      double sum = 1 - alive_at_end + (alive[m - 1] - alive_at_end) * after[0];

      for (int j = 1; j < m; j++)
        sum += (alive[j - 1] - alive[j]) * after[m - j];
      after[m] = sum / alive[0];
    }

  const double fresh_at_end = tl_life_survival (life, exact_hours);

  for (int j = 0; j <= NOTICE_CELLS; j++)
    count += ((j > 0 ? fresh[j - 1] : 1) - (j < NOTICE_CELLS ? fresh[j] : fresh_at_end))
             * (1 + after[NOTICE_CELLS - j]);
  return count + (hours > exact_hours ? (hours - exact_hours) / progress_per_life : 0);
}

static Run
begin_run (const TlHazards *hazards, double work, double spot_life)
{
  Run run = { hazards, tl_life_new (hazards->fault_rate, spot_life, hazards->life_cv), 0, work };

  run.mean_life = run.life.shape == 1 ? 1 / (hazards->fault_rate + 1 / spot_life)
                                      : tl_life_integral (&run.life, 0, INFINITY);
  return run;
}

/* The time that a life spends restarting: all of the restart, unless it ends first. */
static double
restart_per_life (const Run *run)
{
  return run->life.shape == 1 ? -run->mean_life * expm1 (-run->hazards->restart / run->mean_life)
                              : tl_life_integral (&run->life, 0, run->hazards->restart);
}

/* Interruptions that lose the work since the last save. */
static void
add_losses (TlSurvival *survival, const TlHazards *hazards)
{
  const double work = survival->billed;
  const Run run =
      begin_run (hazards, work, hazards->saves_on_notice ? INFINITY : hazards->spot_life);
  const bool loses_work = isfinite (run.mean_life);

  survival->interval = !isnan (hazards->interval) ? hazards->interval
                       : loses_work               ? best_interval (&run)
                                                  : work;
  survival->saving = cut (work, survival->interval).count * hazards->save;
  survival->billed += survival->saving;
  if (!loses_work)
    return;

  const Cost cost = cost_at (&run, survival->interval);

  survival->restarting = cost.interruptions * restart_per_life (&run);
  survival->lost = MAX (cost.billed - survival->billed - survival->restarting, 0);
  survival->billed = cost.billed;
  survival->interruptions = cost.interruptions;
  if (isfinite (run.life.scale))
    survival->waiting =
        hazards->wait * MAX (cost.interruptions - hazards->fault_rate * cost.billed, 0);
}

/* Preemptions that come with time to save, and so cost only a wait and a restart. */
static void
add_noticed_preemptions (TlSurvival *survival, const TlHazards *hazards)
{
  const TlHazards alone = { .life_cv = hazards->life_cv, .restart = hazards->restart };
  const Run run = begin_run (&alone, survival->billed, hazards->spot_life);
  const double count = run.life.shape == 1
                           ? run.work / run.mean_life * exp (hazards->restart / run.mean_life)
                           : count_preemptions (&run.life, run.work, hazards->restart);
  const double restarting = count * restart_per_life (&run);

  survival->restarting += restarting;
  survival->billed += restarting;
  survival->interruptions += count;
  survival->waiting = count * hazards->wait;
}

TlHazards
tl_hazards_for (const TlFailures *failures, const TlRun *run, double nodes, const TlSpot *spot)
{
  static const TlSpot firm = { .mean_life_hours = NAN, .life_cv = 1 };
  const TlSpot *market = spot != NULL ? spot : &firm;
  const double save_seconds =
      isnan (failures->write_gb_per_second)
          ? failures->save_minutes * 60
          : tl_or (tl_run_get_checkpoint_gb (run) / failures->write_gb_per_second,
                   failures->save_minutes * 60);
  /* Steady use stands for what was observed, faults and rollbacks included. */
  const TlFaults faults = tl_run_has (run, TL_RUN_IS_LOAD) ? TL_FAULTS_NONE : failures->hardware;

  return (TlHazards){
    .redo_share = (tl_run_has (run, TL_RUN_IS_LOAD) ? 0 : failures->rollback_share)
                  + (faults == TL_FAULTS_BUFFER ? failures->buffer_share : 0),
    .fault_rate =
        faults == TL_FAULTS_MODELLED ? tl_or (run->gpus / failures->gpu_mtbf_hours, 0) : 0,
    .spot_life = tl_or (market->mean_life_hours / pow (nodes, 1 - market->correlation), INFINITY),
    .life_cv = market->life_cv,
    .wait = market->mean_wait_hours,
    .saves_on_notice =
        market->notice_seconds > 0 && save_seconds <= market->notice_seconds * (1 + 1e-12),
    .interval = failures->checkpoint_minutes.word == TL_NUMBER
                    ? failures->checkpoint_minutes.number / 60
                    : NAN,
    .save = save_seconds / 3600,
    .restart = failures->restart_minutes / 60,
  };
}

bool
tl_hazards_share_market (const TlHazards *a, const TlHazards *b)
{
  return a->spot_life == b->spot_life && a->life_cv == b->life_cv
         && a->saves_on_notice == b->saves_on_notice && a->save == b->save
         && a->restart == b->restart;
}

static bool
same_hazards (const TlHazards *a, const TlHazards *b)
{
  return tl_hazards_share_market (a, b) && a->redo_share == b->redo_share
         && a->fault_rate == b->fault_rate && a->wait == b->wait
         && tl_or (a->interval, 0) == tl_or (b->interval, 0);
}

static TlSurvival
work_out (const TlHazards *hazards, double work, double setup)
{
  TlSurvival survival = {
    .work = work, .setup = setup, .redone = work * hazards->redo_share, .interval = NAN
  };

  survival.billed = work + survival.redone;
  if (hazards->fault_rate > 0 || isfinite (hazards->spot_life))
    add_losses (&survival, hazards);
  if (hazards->saves_on_notice && isfinite (hazards->spot_life) && isfinite (survival.billed))
    add_noticed_preemptions (&survival, hazards);
  survival.billed = tl_or (survival.billed + setup, INFINITY);
  survival.elapsed = tl_or (survival.billed + survival.waiting, INFINITY);
  return survival;
}

/* Lives that are not exponential are dear, and variants of a plan that differ only in price or
 * horizon all ask the same. So each thread remembers its last answers. */
TlSurvival
tl_survive (const TlHazards *hazards, double work, double setup)
{
  static _Thread_local Answer answers[REMEMBERED];
  static _Thread_local guint count;

  if (isinf (hazards->spot_life) || hazards->life_cv == 1)
    return work_out (hazards, work, setup);
  for (guint i = 0; i < MIN (count, REMEMBERED); i++)
    if (answers[i].survival.work == work && answers[i].survival.setup == setup
        && same_hazards (&answers[i].hazards, hazards))
      return answers[i].survival;

  Answer *answer = &answers[count++ % REMEMBERED];

  *answer = (Answer){ *hazards, work_out (hazards, work, setup) };
  return answer->survival;
}

TlSurvival
tl_survive_steadily (const TlHazards *hazards)
{
  const double hours = isfinite (hazards->spot_life)
                           ? LONG_RUN_LIVES * MAX (hazards->spot_life, tl_or (hazards->interval, 0))
                           : 1;
  const TlSurvival whole = tl_survive (hazards, hours, 0);

  return (TlSurvival){
    .work = 1,
    .saving = whole.saving / hours,
    .lost = whole.lost / hours,
    .restarting = whole.restarting / hours,
    .billed = whole.billed / hours,
    .waiting = whole.waiting / hours,
    .elapsed = whole.elapsed / hours,
    .interruptions = whole.interruptions / hours,
    .interval = whole.interval,
  };
}
