#include "tl-test.h"

#define SPOT "strategies.0.overflow=spot; failures.save_minutes=6; failures.restart_minutes=15;"

/* Found by bisection: the Weibull shape whose coefficient of variation is @cv. */
static double
weibull_shape (double cv)
{
  double low = 0.1, high = 20;

  for (int i = 0; i < 60; i++)
    {
      const double shape = (low + high) / 2;

      *(tgamma (1 + 2 / shape) / pow (tgamma (1 + 1 / shape), 2) - 1 > cv * cv ? &low : &high) =
          shape;
    }
  return low;
}

/* Plays the run life by life, and returns the means. */
static TlSurvival
play (const TlHazards *hazards, double work, int trials)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  const double shape = weibull_shape (hazards->life_cv),
               scale = hazards->spot_life / tgamma (1 + 1 / shape);
  TlSurvival mean = { 0 };

  for (int trial = 0; trial < trials; trial++)
    for (double left = work, restart = 0; left > 1e-9; restart = hazards->restart)
      {
        const double preemption = scale * pow (-log1p (-g_rand_double (random)), 1 / shape);
        const double life =
            fmin (preemption, -log1p (-g_rand_double (random)) / hazards->fault_rate);
        double used = restart;

        while (left > 1e-9 && used + fmin (left, hazards->interval) + hazards->save <= life)
          {
            used += fmin (left, hazards->interval) + hazards->save;
            left -= hazards->interval;
          }
        if (left > 1e-9)
          {
            left -= hazards->saves_on_notice
                        ? CLAMP (life - used, 0, fmin (left, hazards->interval))
                        : 0;
            used = life;
            mean.interruptions += 1.0 / trials;
            mean.waiting += life == preemption ? hazards->wait / trials : 0;
          }
        mean.billed += used / trials;
      }
  return mean;
}

static void
test_agrees_with_playing_it_out (void)
{
  static const struct
  {
    double work, interval, spot_life, life_cv, fault_rate;
    bool notice;
  } cases[] = {
    { 60, 1, 5, 1, 0 },
    { 60.4, 2, INFINITY, 1, 0.2 },
    { 60, 1, 5, 2, 0 },
    { 60, 1, 5, 0.5, 0 },
    /* Runs of few lives, one shorter than its interval. */
    { 4, 1, 5, 2, 0 },
    { 4.5, 2, 5, 2.5, 0 },
    { 3, 8, 5, 2, 0 },
    /* Past the point where pieces are counted one by one. */
    { 900, 0.5, 5, 2, 0 },
    /* Faults beside preemptions. */
    { 60, 1, 5, 1, 0.1 },
    { 60, 1, 5, 2, 0.1 },
    { 5, 1, 5, 2, 0.3 },
    /* A notice. */
    { 200, 500, 5, 1, 0, true },
    { 200, 500, 5, 2, 0, true },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const TlHazards hazards = { .fault_rate = cases[i].fault_rate,
                                  .spot_life = cases[i].spot_life,
                                  .life_cv = cases[i].life_cv,
                                  .wait = 2,
                                  .saves_on_notice = cases[i].notice,
                                  .interval = cases[i].interval,
                                  .save = 0.05,
                                  .restart = 0.25 };
      const TlSurvival got = tl_survive (&hazards, cases[i].work, 0),
                       played = play (&hazards, cases[i].work, (int)(6e5 / cases[i].work));

      g_test_message ("case %u", i);
      assert_within (got.billed, played.billed, 0.01);
      assert_within (got.interruptions, played.interruptions, 0.03);
      assert_within (got.waiting, played.waiting, 0.03);
      assert_close (got.work + got.setup + got.redone + got.saving + got.lost + got.restarting,
                    got.billed);
      assert_close (got.elapsed, got.billed + got.waiting);
    }
}

static double
piece_hours (double life, double work)
{
  return life * exp (0.25 / life) * (exp ((work + 0.1) / life) - 1);
}

static void
test_exponential_lives (void)
{
  const double billed = 33 * piece_hours (7, 3) + piece_hours (7, 1);
  const TlOutcome *outcome = tl_test_outcome (
      SPOT "spot.mean_life_hours=7; spot.mean_wait_hours=2; failures.checkpoint_minutes=180");

  assert_close (outcome->total, 8 * billed);
  assert_close (outcome->interruptions, billed / 7);
  assert_close (outcome->elapsed_hours, billed + 2 * billed / 7);

  /* Two nodes that are lost independently last half as long, and faults add their own rate. */
  outcome = tl_test_outcome (
      SPOT "spot.mean_life_hours=20; spot.correlation=0; failures.checkpoint_minutes=120;"
           "failures.hardware=modelled; failures.gpu_mtbf_hours=320");
  assert_close (outcome->total, 8 * 50 * piece_hours (1 / (0.1 + 0.025), 2));
}

static void
test_steady_use_on_spot (void)
{
  /* Its three nodes are separate jobs, so neither their number nor hardware faults shorten a life.
   */
  const TlOutcome *outcome = tl_test_outcome (
      SPOT "runs=[{'sizing': 'steady', 'gpus': 12, 'busy_share': 0.5}];"
           "spot={'mean_life_hours': 7, 'correlation': 0}; failures.checkpoint_minutes=120;"
           "failures.hardware=modelled; failures.gpu_mtbf_hours=100");

  assert_within (outcome->total, 6 * 8760 * piece_hours (7, 2) / 2, 1e-6);
}

static void
test_shares_add_and_setup_stands_apart (void)
{
  assert_close (tl_test_outcome ("failures={'hardware': 'buffer', 'buffer_share': 0.2, "
                                 "'rollback_share': 0.05}; runs.0.setup_hours=3")
                    ->elapsed_hours,
                128);
  assert_close (tl_test_outcome ("failures={'buffer_share': 0.2, 'rollback_share': 0.05, "
                                 "'save_minutes': 9, 'checkpoint_minutes': 10}")
                    ->elapsed_hours,
                105);
}

static void
test_notice_must_hold_a_save (void)
{
  const char *settings = SPOT "spot.mean_life_hours=7";
  const double without = tl_test_outcome ("%s", settings)->total;

  assert_close (tl_test_outcome ("%s; spot.notice_seconds=359", settings)->total, without);
  assert_within (tl_test_outcome ("%s; spot.notice_seconds=360", settings)->total,
                 800 * (1 + 0.25 / 7), 0.005);
}

static void
test_best_interval_beats_every_other (void)
{
  static const double works[] = { 0.4, 7.3, 150 }, variations[] = { 0.5, 1, 2.5 };

  for (guint w = 0; w < G_N_ELEMENTS (works); w++)
    for (guint v = 0; v < G_N_ELEMENTS (variations); v++)
      {
        TlHazards hazards = { .fault_rate = 0.01,
                              .spot_life = 6,
                              .life_cv = variations[v],
                              .interval = NAN,
                              .save = 0.08,
                              .restart = 0.2 };
        const double best = tl_survive (&hazards, works[w], 0).billed;
        double least = INFINITY;

        for (int pieces = 1; pieces <= 300; pieces++)
          {
            hazards.interval = works[w] / pieces;
            least = fmin (least, tl_survive (&hazards, works[w], 0).billed);
          }
        assert_within (best, least, 1e-3);
      }
}

static void
test_hopeless_run_has_no_total (void)
{
  g_autoptr (TlEstimate) estimate =
      tl_test_estimate (SPOT "spot.mean_life_hours=0.1; failures.checkpoint_minutes=6000");

  g_assert_false (tl_estimate_get_chosen (estimate)->feasible);
  g_assert_true (isnan (tl_estimate_get_chosen (estimate)->total));
  g_assert_nonnull (tl_test_find_warning (estimate, "never-finishes"));
}

int
main (int argc, char **argv)
{
  tl_test_init (&argc, &argv);
  g_test_add_func ("/survive/agrees-with-playing-it-out", test_agrees_with_playing_it_out);
  g_test_add_func ("/survive/exponential-lives", test_exponential_lives);
  g_test_add_func ("/survive/shares-add-and-setup-stands-apart",
                   test_shares_add_and_setup_stands_apart);
  g_test_add_func ("/survive/notice-must-hold-a-save", test_notice_must_hold_a_save);
  g_test_add_func ("/survive/best-interval-beats-every-other",
                   test_best_interval_beats_every_other);
  g_test_add_func ("/survive/hopeless-run-has-no-total", test_hopeless_run_has_no_total);
  g_test_add_func ("/survive/steady-use-on-spot", test_steady_use_on_spot);
  return g_test_run ();
}
