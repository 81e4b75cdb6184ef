#include "tl-test.h"

#define MODEL "runs=[{'gpus': 64, 'parameters': 2e9, 'tokens': 5e10, 'efficiency': 0.45}];"
#define RATE "runs=[{'sizing': 'throughput', 'gpus': 16, 'tokens': 9e9, 'tokens_per_second': 5e4}];"

static TlSize
size_on (guint supply, const char *settings)
{
  g_autoptr (TlPlan) plan = tl_test_plan ("%s", settings);

  g_autoptr (TlWorkload) workload = tl_workload_new (plan);

  return *tl_workload_get_size (workload, 0, supply);
}

static TlSize
size (const char *settings)
{
  return size_on (TL_FIRST_CLOUD, settings);
}

static void
test_by_model (void)
{
  const double flop = 6 * 2e9 * 5e10, hours = flop / (64 * 500e12 * 0.45) / 3600;

  assert_close (size (MODEL).flop, flop);
  assert_close (size (MODEL).work_hours, hours);
  assert_close (size (MODEL "runs.0.epochs=3; runs.0.utilization=0.75").work_hours, 4 * hours);
  assert_close (size (MODEL "runs.0.active_parameters=5e8").flop, flop / 4);
  assert_close (size (MODEL "runs.0.method=lora").flop, flop * 4 / 6);
  assert_close (size (MODEL "runs.0.method=qlora").flop, flop * 4 / 6);
  assert_close (size (MODEL "runs.0.layers=24; runs.0.hidden_size=2048").flop, flop);
  assert_close (
      size (MODEL "runs.0.layers=24; runs.0.hidden_size=2048; runs.0.sequence_length=1024").flop,
      flop + 12.0 * 24 * 2048 * 1024 * 5e10);
  assert_close (size (MODEL "runs.0.precision=fp8; cloud.gpu.fp8_tflops=1000").work_hours,
                hours / 2);
  assert_close (
      size_on (TL_FIRST_SYSTEM, MODEL "owned.gpu={'bf16_tflops': 100}; owned.relative_speed=3")
          .work_hours,
      hours * 5);
}

static void
test_missing_precision_falls_back (void)
{
  g_autoptr (TlEstimate) estimate = tl_test_estimate (MODEL "runs.0.precision=fp8");

  assert_close (tl_estimate_get_chosen (estimate)->elapsed_hours, size (MODEL).work_hours);
  g_assert_nonnull (tl_test_find_warning (estimate, "precision"));
}

static void
test_by_measurement (void)
{
  assert_close (size (RATE).work_hours, 50);
  assert_close (size (RATE "runs.0.rate_of=gpu; runs.0.epochs=2").work_hours, 100.0 / 16);
  assert_close (size ("runs.0.utilization=0.8").work_hours, 125);
  assert_close (size_on (TL_FIRST_SYSTEM, RATE "owned.gpu={'bf16_tflops': 125}").work_hours, 200);
  assert_close (size_on (TL_FIRST_SYSTEM, RATE "owned.relative_speed=0.5").work_hours, 100);
}

static void
test_whole_nodes_are_billed (void)
{
  const TlOutcome *outcome = tl_test_outcome ("runs.0.gpus=5");

  assert_close (outcome->elapsed_hours, 160);
  assert_close (outcome->billed_gpu_hours, 8 * 160);
  assert_close (outcome->total, 8 * 160 * 2.5);
}

int
main (int argc, char **argv)
{
  tl_test_init (&argc, &argv);
  g_test_add_func ("/size/by-model", test_by_model);
  g_test_add_func ("/size/missing-precision-falls-back", test_missing_precision_falls_back);
  g_test_add_func ("/size/by-measurement", test_by_measurement);
  g_test_add_func ("/size/whole-nodes-are-billed", test_whole_nodes_are_billed);
  return g_test_run ();
}
