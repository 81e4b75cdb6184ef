/* Toy models, whose expected counts are their tensors added up one by one. */
#include "import/tl-import.h"
#include "plan/tl-presets.h"
#include "tl-test.h"

/* 2 layers, hidden size 8, 4 heads, a vocabulary of 10. */
#define SHAPE \
  "'num_hidden_layers': 2, 'hidden_size': 8, 'num_attention_heads': 4, 'vocab_size': 10, " \
  "'intermediate_size': 20"
#define GROUPED SHAPE ", 'num_key_value_heads': 2, 'head_dim': 3"

#define EMBEDDING (10 * 8)
#define ATTENTION (8 * 12 + 8 * 6 + 8 * 6 + 12 * 8)
#define MLP (3 * 8 * 20)
#define CLASSIC_LAYER (8 * 24 + 24 + 8 * 8 + 8 + 8 * 20 + 20 + 20 * 8 + 8 + 2 * 16)

static TlImport *
import_text (const char *text, GError **error)
{
  g_autofree char *json = tl_test_json (text);
  g_autofree char *path = tl_test_file ("toy.json", json);

  return tl_import_read (path, tl_catalogue_get_builtin (), NULL, (TlProgress){ 0 }, error);
}

static void
test_families (void)
{
  static const struct
  {
    const char *text;
    double total, idle;
  } cases[] = {
    { "{'model_type': 'llama', " GROUPED "}", 2 * EMBEDDING + 8 + 2 * (ATTENTION + MLP + 16) },
    { "{'model_type': 'mistral', 'tie_word_embeddings': true, 'x': Infinity, "
      "'num_key_value_heads': 4, " SHAPE "}",
      EMBEDDING + 8 + 2 * (4 * 64 + MLP + 16) },
    { "{'model_type': 'qwen2', " GROUPED "}",
      2 * EMBEDDING + 8 + 2 * (ATTENTION + 12 + 6 + 6 + MLP + 16) },
    { "{'model_type': 'qwen3', " GROUPED "}",
      2 * EMBEDDING + 8 + 2 * (ATTENTION + 3 + 3 + MLP + 16) },
    { "{'model_type': 'gemma2', " GROUPED "}", EMBEDDING + 8 + 2 * (ATTENTION + MLP + 32) },
    { "{'model_type': 'gemma3', 'text_config': {" GROUPED "}}",
      EMBEDDING + 8 + 2 * (ATTENTION + 6 + MLP + 32) },
    { "{'model_type': 'mixtral', 'num_local_experts': 5, 'num_experts_per_tok': 2, " GROUPED "}",
      2 * EMBEDDING + 8 + 2 * (ATTENTION + 5 * MLP + 8 * 5 + 16), 2 * 3 * MLP },
    { "{'model_type': 'gpt_oss', 'num_local_experts': 5, 'num_experts_per_tok': 2, " GROUPED "}",
      2 * EMBEDDING + 8 + 2 * (ATTENTION + 24 + 8 + 4 + 5 * (MLP + 48) + 45 + 16),
      2 * 3 * (MLP + 48) },
    { "{'model_type': 'qwen3_moe', 'num_experts': 5, 'num_experts_per_tok': 2, "
      "'moe_intermediate_size': 4, 'mlp_only_layers': [0], " GROUPED "}",
      2 * EMBEDDING + 8 + 2 * (ATTENTION + 6 + 16) + MLP + 5 * 96 + 40, 3 * 96 },
    { "{'model_type': 'deepseek_v3', 'q_lora_rank': 5, 'kv_lora_rank': 3, 'qk_nope_head_dim': 2, "
      "'qk_rope_head_dim': 1, 'v_head_dim': 2, 'first_k_dense_replace': 1, "
      "'n_routed_experts': 5, 'n_shared_experts': 1, 'num_experts_per_tok': 2, "
      "'moe_intermediate_size': 4, " SHAPE "}",
      2 * EMBEDDING + 8 + 2 * (8 * 5 + 5 + 5 * 12 + 8 * 4 + 3 + 3 * 16 + 8 * 8 + 16) + MLP + 6 * 96
          + 40,
      3 * 96 },
    { "{'model_type': 'gpt2', 'n_layer': 2, 'n_embd': 8, 'n_head': 4, 'n_inner': 20, "
      "'n_positions': 6, 'vocab_size': 10}",
      EMBEDDING + 48 + 16 + 2 * CLASSIC_LAYER },
    { "{'model_type': 'gpt_neox', " SHAPE "}", 2 * EMBEDDING + 16 + 2 * CLASSIC_LAYER },
    { "{'model_type': 'bloom', " SHAPE "}", EMBEDDING + 32 + 2 * CLASSIC_LAYER },
    { "{'model_type': 'falcon', " SHAPE "}", EMBEDDING + 16 + 2 * (8 * 12 + 64 + 2 * 8 * 32 + 16) },
    { "{'model_type': 'bert', 'max_position_embeddings': 6, " SHAPE "}",
      EMBEDDING + 48 + 16 + 16 + 2 * CLASSIC_LAYER + 72 + 16 + 10 },
    { "{'model_type': 'vit', 'image_size': 4, 'patch_size': 2, " SHAPE "}",
      12 * 8 + 8 + 8 + 5 * 8 + 2 * CLASSIC_LAYER + 16 + 72 },
    { "{'model_type': 't5', 'num_layers': 2, 'd_model': 8, 'num_heads': 4, 'd_kv': 2, 'd_ff': 20, "
      "'vocab_size': 10}",
      EMBEDDING + 2 * (256 + 320 + 16) + 2 * (512 + 320 + 24) + 16 + 2 * 128 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (TlImport) import = import_text (cases[i].text, &error);

      g_test_message ("%s", cases[i].text);
      g_assert_no_error (error);
      assert_close (import->model.parameters, cases[i].total);
      assert_close (import->model.active_parameters, cases[i].total - cases[i].idle);
      g_assert_false (import->model.approximate);
    }
}

static void
test_unknown_is_marked_or_refused (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TlImport) import =
      import_text ("{'model_type': 'novel', 'rms_norm_eps': 1e-6, " SHAPE "}", NULL);
  g_autoptr (TlPlan) plan = tl_test_plan ("%s", "");

  tl_plan_take_model (plan, 0, &import->model);
  g_assert_true (
      tl_field_get_source (tl_schema_find (&tl_run_schema, "parameters"), tl_plan_run (plan, 0))
          ->assumed);

  g_assert_null (import_text ("{'model_type': 'novel', 'num_experts': 8, " SHAPE "}", &error));
  assert_refused (error, "“novel” is not known");
  g_assert_null (import_text ("{'model_type': 'llama', 'hidden_size': 8}", &error));
  assert_refused (error, "toy.json: num_hidden_layers");
  g_assert_null (import_text (
      "{'model_type': 'mixtral', 'num_local_experts': -1, 'num_experts_per_tok': 2, " GROUPED "}",
      &error));
  assert_refused (error, "num_local_experts");
  g_assert_null (import_text ("{'model_type': 'mistral', " SHAPE "}", &error));
  assert_refused (error, "num_key_value_heads");
  g_assert_null (import_text ("name,colour\n", &error));
  assert_refused (error, "toy.json");
}

static void
test_listed_models_are_consistent (void)
{
  g_assert_cmpuint (tl_models_get ()->len, >=, 25);
  for (guint i = 0; i < tl_models_get ()->len; i++)
    {
      const TlModel *model = tl_models_get ()->pdata[i];
      g_autoptr (TlPlan) plan = tl_test_template ("grant");

      /* A layer has between 8 and 25 squares of its width. */
      assert_within (tl_or (model->active_parameters, model->parameters) / model->layers
                         / pow (model->hidden_size, 2),
                     17, 0.55);
      g_assert_nonnull (model->source);
      tl_plan_take_model (plan, 0, model);
      g_assert_true (tl_test_edit (plan, "", NULL));
      tl_test_assert_survives_saving (plan);
    }
}

static void
test_into_a_plan (void)
{
  g_autoptr (TlPlan) plan = tl_test_template ("pretrain");
  g_autofree char *json = tl_test_json ("{'model_type': 'llama', " GROUPED "}");
  g_autofree char *config = tl_test_file ("toy.json", json);
  g_autofree char *path = tl_test_file ("plan.json", NULL);
  char *arguments[] = { tl_unconst (g_getenv ("TRAINLEDGER_CLI")),
                        "import",
                        config,
                        "--into",
                        path,
                        "--run",
                        "Ablations",
                        NULL };
  int status;

  g_assert_true (tl_plan_save (plan, path, NULL));
  g_assert_true (g_spawn_sync (NULL, arguments, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL,
                               NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);

  g_autoptr (TlPlan) saved = tl_plan_load (path, tl_catalogue_get_builtin (), NULL);

  g_assert_cmpstr (tl_plan_run (saved, 1)->model, ==, "toy");
  g_assert_cmpint (tl_plan_run (saved, 1)->hidden_size, ==, 8);
  g_assert_true (tl_record_equal (tl_plan_run (saved, 0), tl_plan_run (plan, 0)));
}

int
main (int argc, char **argv)
{
  tl_test_init (&argc, &argv);
  g_test_add_func ("/import/families", test_families);
  g_test_add_func ("/import/unknown-is-marked-or-refused", test_unknown_is_marked_or_refused);
  g_test_add_func ("/import/listed-models-are-consistent", test_listed_models_are_consistent);
  g_test_add_func ("/import/into-a-plan", test_into_a_plan);
  return g_test_run ();
}
