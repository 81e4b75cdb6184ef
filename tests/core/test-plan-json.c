#include "advice/tl-warning.h"
#include "tl-test.h"

#define HEAD "{'format': 'trainledger-plan', 'start': '2029-01-01', "
#define RUN "{'sizing': 'hours', 'gpus': 2, 'gpu_hours': 6}"

static void
test_defaults (void)
{
  g_autoptr (TlPlan) plan = tl_test_parse (
      HEAD "'runs': [{'sizing': 'hours', 'gpus': 16.0, 'gpu_hours': '1.2k'}]}", NULL);
  g_autofree char *text = tl_plan_print (plan);

  g_assert_cmpstr (plan->currency, ==, "USD");
  g_assert_cmpint (plan->horizon_months, ==, 36);
  g_assert_cmpint (plan->cloud.gpus_per_node, ==, 8);
  g_assert_cmpuint (plan->strategies->len, ==, 1);
  g_assert_cmpint (tl_plan_run (plan, 0)->gpus, ==, 16);
  g_assert_true (isnan (plan->cloud.on_demand_per_gpu_hour));
  assert_contains (text, "\"gpu_hours\": 1200");
}

static void
test_bad_files (void)
{
  static const char *const cases[][2] = {
    { "", "empty" },
    { "[]", "not a Trainledger plan" },
    { "{'model_type': 'llama'}", "not a Trainledger plan" },
    { "name,cost\na,1\n", "line 1" },
    { HEAD "'version': 3, 'runs': 7}", "later" },
    { HEAD "'version': '3'}", "later" },
    { HEAD "'runs': []}", "runs: " },
    { HEAD "'runs': {}}", "runs: " },
    { HEAD "'runs': [4]}", "runs.0: " },
    { HEAD "'runs': [null]}", "runs.0: " },
    { HEAD "'runs': [" RUN ", {'sizing': 'hours', 'gpus': 1}]}", "runs.1.gpu_hours: " },
    { "{'format': 'trainledger-plan', 'runs': [" RUN "]}", "start: " },
    { HEAD "'cloud': {'gpu': 'h1000'}}", "cloud.gpu: " },
  };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_null (tl_test_parse (cases[i][0], &error));
      assert_refused (error, cases[i][1]);
    }
}

static void
test_cut_anywhere (void)
{
  g_autoptr (TlPlan) plan = tl_test_plan ("name=訓練");
  g_autofree char *text = g_strchomp (tl_plan_print (plan));

  for (gsize length = 0; text[length] != '\0'; length++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new (text, length);
      g_autoptr (GError) error = NULL;

      g_assert_null (tl_plan_parse (bytes, tl_catalogue_get_builtin (), &error));
      g_assert_error (error, TL_ERROR, TL_ERROR_INVALID);
    }
}

static void
test_damage_is_refused_or_priced (void)
{
  g_autoptr (TlPlan) plan =
      tl_test_plan ("strategies.0.reserved_nodes=1; strategies.0.owned_nodes=1");
  g_autofree char *text = tl_plan_print (plan);
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int i = 0; i < 1500; i++)
    {
      g_autofree char *damaged = g_strdup (text);

      damaged[g_rand_int (random) % strlen (text)] = (char)g_rand_int (random);

      g_autoptr (GBytes) bytes = g_bytes_new (damaged, strlen (text));
      g_autoptr (GError) error = NULL;
      g_autoptr (TlPlan) read = tl_plan_parse (bytes, tl_catalogue_get_builtin (), &error);
      g_autoptr (TlEstimate) estimate =
          read != NULL ? tl_estimate_new (read, tl_catalogue_get_builtin ()) : NULL;

      if (read == NULL)
        g_assert_true (g_utf8_validate (error->message, -1, NULL));
      else
        g_assert_true (isfinite (tl_estimate_get_chosen (estimate)->total)
                       || tl_test_find_warning (estimate, NULL) != NULL);
    }
}

static void
test_rules_across_inputs (void)
{
  static const char *const cases[][2] = {
    { "currency=euros", "currency: " },
    { "chosen=Nobody", "chosen: " },
    { "runs.0.after=Nothing", "runs.0.after: " },
    { "runs.0.after=A", "each other" },
    { "runs.1.sizing=steady; runs.1.gpus=1; runs.1.name=B; runs.0.after=B", "never ends" },
    { "runs.1.sizing=hours; runs.1.gpus=1; runs.1.gpu_hours=1; runs.1.name=B; runs.1.after=A; "
      "runs.0.after=B",
      "each other" },
    { "runs.0.every_months=1; runs.0.every_days=7", "runs.0.every_days: " },
    { "runs.0.every_days=0.003", "100,000" },
    { "runs.0.gpus=2000001", "2,000,000" },
    { "horizon_months=121", "120" },
    { "cloud.reservations.1.months=12", "cloud.reservations.1.months: " },
    { "runs=[{'gpus': 8, 'parameters': 1e6, 'active_parameters': 2e6, 'tokens': 1}]",
      "runs.0.active_parameters: " },
    { "runs=[{'gpus': 8, 'parameters': 1e6, 'tokens': 1}]; cloud.gpu=null", "cloud.gpu: " },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TlPlan) plan = tl_test_plan ("name=Bad");
      g_autoptr (GError) error = NULL;

      g_assert_false (tl_test_edit (plan, cases[i][0], &error));
      assert_refused (error, cases[i][1]);
    }
}

static void
assert_list_limit (const char *key, const char *item, int most, const char *shown)
{
  for (int length = most; length <= most + 1; length++)
    {
      g_autoptr (GString) setting = g_string_new (key);
      g_autoptr (TlPlan) plan = tl_test_plan ("name=Long");
      g_autoptr (GError) error = NULL;

      for (int i = 0; i < length; i++)
        g_string_append_printf (setting, "%s%s", i == 0 ? "=[" : ",", item);
      g_assert_cmpint (tl_test_edit (plan, g_string_append_c (setting, ']')->str, &error), ==,
                       length == most);
      if (length > most)
        assert_refused (error, shown);
    }
}

static void
test_list_limits (void)
{
  assert_list_limit ("runs", RUN, 2000, "limit of 2,000");
  assert_list_limit ("strategies", "{}", 50, "limit of 50");
}

static void
test_unknown_keys_are_kept (void)
{
  g_autoptr (TlPlan) plan = tl_test_parse (
      HEAD "'runs': [" RUN
           "], 'ticket': {'ids': [1e22, null, 'é']}, 'failures': {'save_minuts': 4}}",
      NULL);
  g_autofree char *text = tl_plan_print (plan);
  g_autoptr (JsonNode) saved = tl_json_parse (text, NULL, NULL);
  g_autoptr (JsonNode) ticket = tl_json_parse ("{\"ids\": [1e22, null, \"é\"]}", NULL, NULL);
  g_autoptr (TlEstimate) estimate = tl_test_estimate ("failures={'save_minuts': 4}");
  const TlWarning *warning = tl_test_find_warning (estimate, "unknown-key");

  g_assert_true (
      json_node_equal (json_object_get_member (json_node_get_object (saved), "ticket"), ticket));
  assert_contains (text, "\"save_minuts\": 4");
  tl_test_assert_survives_saving (plan);
  g_assert_nonnull (warning);
  assert_contains (warning->message, "save_minutes");
}

static void
test_saved_figures_outrank_the_catalogue (void)
{
  g_autoptr (TlPlan) named = tl_test_plan ("cloud.gpu=h100-sxm");
  g_autoptr (TlPlan) old = tl_test_plan ("cloud.gpu={'id': 'h100-sxm', 'bf16_tflops': 900}");
  g_autoptr (TlPlan) retired = tl_test_plan ("cloud.gpu={'id': 'retired', 'bf16_tflops': 90}");
  g_autofree char *text = tl_plan_print (named);

  assert_contains (text, "\"bf16_tflops\": 989");
  assert_close (old->cloud.gpu.bf16_tflops, 900);
  tl_test_assert_survives_saving (retired);
}

int
main (int argc, char **argv)
{
  tl_test_init (&argc, &argv);
  g_test_add_func ("/plan-json/defaults", test_defaults);
  g_test_add_func ("/plan-json/bad-files", test_bad_files);
  g_test_add_func ("/plan-json/cut-anywhere", test_cut_anywhere);
  g_test_add_func ("/plan-json/damage-is-refused-or-priced", test_damage_is_refused_or_priced);
  g_test_add_func ("/plan-json/rules-across-inputs", test_rules_across_inputs);
  g_test_add_func ("/plan-json/list-limits", test_list_limits);
  g_test_add_func ("/plan-json/unknown-keys-are-kept", test_unknown_keys_are_kept);
  g_test_add_func ("/plan-json/saved-figures-outrank-the-catalogue",
                   test_saved_figures_outrank_the_catalogue);
  return g_test_run ();
}
