#include "import/tl-model-config.h"

#include "plan/tl-run.h"
#include "schema/tl-field-text.h"

#define NEEDED NAN
#define LARGEST_SIZE 1e8

typedef struct
{
  JsonObject *outer, *keys; /* the text model may sit within the whole */
  GError *error;
  double layers, hidden, heads, vocabulary, longest;
  double total, idle; /* parameters, and those that a token does not pass through */
  bool fixed_sequence;
} Count;

typedef enum
{
  TIED = 1 << 0, /* embeddings, unless the file says otherwise */
  QKV_BIAS = 1 << 1,
  HEAD_NORMS = 1 << 2, /* on queries and keys */
  FOUR_NORMS = 1 << 3,
  SINKS = 1 << 4,   /* and biases on the experts and their router */
  GROUPED = 1 << 5, /* the library's default for key heads is not the heads, so the file must say */
} Traits;

typedef struct
{
  const char *type;
  void (*count) (Count *count, Traits traits);
  Traits traits;
} Family;

/* The first of the space-separated @names that has a value. */
static JsonNode *
find (JsonObject *keys, const char *names)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);

  for (char **name = list; *name != NULL; name++)
    if (json_object_has_member (keys, *name)
        && !JSON_NODE_HOLDS_NULL (json_object_get_member (keys, *name)))
      return json_object_get_member (keys, *name);
  return NULL;
}

static double
number (Count *count, const char *names, double fallback)
{
  JsonNode *node = find (count->keys, names);
  const double value = node == NULL ? fallback : tl_json_read_number (node);

  if ((node == NULL && !isnan (value))
      || (value >= (fallback == 0 ? 0 : 1) && value <= LARGEST_SIZE && value == floor (value)))
    return value;
  if (count->error == NULL)
    tl_fail (&count->error, TL_ERROR_INVALID,
             _ ("%.*s: A positive whole number is needed to count the parameters. Use the model’s "
                "own, complete config.json."),
             (int)strcspn (names, " "), names);
  return 1;
}

static bool
flag (const Count *count, const char *name, bool fallback)
{
  JsonNode *node =
      find (count->keys, name) != NULL ? find (count->keys, name) : find (count->outer, name);

  if (node != NULL && tl_json_is_string (node))
    return g_ascii_strcasecmp (json_node_get_string (node), "true") == 0;
  if (node != NULL && tl_json_is_number (node))
    return json_node_get_double (node) != 0;
  return node != NULL && JSON_NODE_HOLDS_VALUE (node)
                 && json_node_get_value_type (node) == G_TYPE_BOOLEAN
             ? json_node_get_boolean (node)
             : fallback;
}

static const char *
text (JsonObject *keys, const char *name)
{
  JsonNode *node = find (keys, name);

  return node != NULL && tl_json_is_string (node) ? json_node_get_string (node) : "";
}

static JsonObject *
object (JsonObject *keys, const char *name)
{
  JsonNode *node = find (keys, name);

  return node != NULL && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

static void
read_shape (Count *count, double heads, double vocabulary)
{
  count->layers = number (count, "num_hidden_layers n_layer num_layers", NEEDED);
  count->hidden = number (count, "hidden_size n_embd n_embed d_model", NEEDED);
  count->heads = number (count, "num_attention_heads n_head num_heads", heads);
  count->vocabulary = number (count, "vocab_size", vocabulary);
  count->longest = number (count, "max_position_embeddings n_positions n_ctx", 0);
}

static double
embeddings (const Count *count, Traits traits)
{
  return count->vocabulary * count->hidden
         * (flag (count, "tie_word_embeddings", (traits & TIED) != 0) ? 1 : 2);
}

static double
attention (Count *count, Traits traits, double head_size, double key_heads)
{
  const double head = number (count, "head_dim",
                              (traits & (HEAD_NORMS | SINKS)) != 0 && (traits & GROUPED) != 0
                                  ? NEEDED
                                  : head_size),
               queries = count->heads * head;
  const double keys =
      number (count, "num_key_value_heads", (traits & GROUPED) != 0 ? NEEDED : key_heads) * head;
  const bool all_biases =
      flag (count, "attention_bias", (traits & SINKS) != 0) && (traits & QKV_BIAS) == 0;

  return 2 * count->hidden * (queries + keys)
         + (all_biases || (traits & QKV_BIAS) != 0 ? queries + 2 * keys : 0)
         + (all_biases ? count->hidden : 0) + ((traits & HEAD_NORMS) != 0 ? 2 * head : 0)
         + ((traits & SINKS) != 0 ? count->heads : 0);
}

/* A gated MLP has three matrices. */
static double
gated (const Count *count, double width, bool biases)
{
  return 3 * count->hidden * width + (biases ? 2 * width + count->hidden : 0);
}

static void
add_experts (Count *count, double layers, double experts, double width, bool biases)
{
  const double chosen = number (count, "num_experts_per_tok experts_per_token", NEEDED);

  count->total += layers * experts * (gated (count, width, biases) + count->hidden + biases);
  count->idle += layers * fmax (experts - chosen, 0) * gated (count, width, biases);
}

static void
add_decoder (Count *count, Traits traits, double attention_parameters, double dense_layers)
{
  count->total +=
      embeddings (count, traits) + count->hidden
      + count->layers
            * (attention_parameters + count->hidden * ((traits & FOUR_NORMS) != 0 ? 4 : 2));
  if (dense_layers > 0)
    count->total += dense_layers
                    * gated (count, number (count, "intermediate_size", NEEDED),
                             flag (count, "mlp_bias", false));
}

static void
count_llama (Count *count, Traits traits)
{
  read_shape (count, NEEDED, NEEDED);
  add_decoder (count, traits, attention (count, traits, count->hidden / count->heads, count->heads),
               count->layers);
}

static void
count_mixtral (Count *count, Traits traits)
{
  read_shape (count, NEEDED, NEEDED);
  add_decoder (count, traits, attention (count, traits, count->hidden / count->heads, count->heads),
               0);
  add_experts (count, count->layers, number (count, "num_local_experts", NEEDED),
               number (count, "intermediate_size", NEEDED), (traits & SINKS) != 0);
}

static void
count_qwen_experts (Count *count, Traits traits)
{
  JsonNode *dense = find (count->keys, "mlp_only_layers");

  read_shape (count, NEEDED, NEEDED);

  const double shared = number (count, "shared_expert_intermediate_size", 0);
  const double sparse = fmax (floor (count->layers / number (count, "decoder_sparse_step", 1))
                                  - (dense != NULL && JSON_NODE_HOLDS_ARRAY (dense)
                                         ? json_array_get_length (json_node_get_array (dense))
                                         : 0),
                              0);

  add_decoder (count, traits, attention (count, traits, count->hidden / count->heads, count->heads),
               count->layers - sparse);
  add_experts (count, sparse, number (count, "num_experts num_local_experts", NEEDED),
               number (count, "moe_intermediate_size", NEEDED), false);
  if (shared > 0)
    count->total += sparse * (gated (count, shared, false) + count->hidden);
}

/* Latent attention. The module for predicting further tokens is not part of the model. */
static void
count_deepseek (Count *count, Traits traits)
{
  read_shape (count, NEEDED, NEEDED);

  const double query_rank = number (count, "q_lora_rank", 0),
               key_rank = number (count, "kv_lora_rank", NEEDED);
  const double plain = number (count, "qk_nope_head_dim", NEEDED),
               rotary = number (count, "qk_rope_head_dim", NEEDED),
               value = number (count, "v_head_dim", NEEDED);
  const double queries = count->heads * (plain + rotary),
               width = number (count, "moe_intermediate_size", NEEDED);
  const double dense = fmin (number (count, "first_k_dense_replace", 0), count->layers);

  add_decoder (
      count, traits,
      (query_rank > 0 ? query_rank * (count->hidden + 1 + queries) : count->hidden * queries)
          + count->hidden * (key_rank + rotary) + key_rank * (1 + count->heads * (plain + value))
          + count->heads * value * count->hidden,
      dense);
  add_experts (count, count->layers - dense, number (count, "n_routed_experts", NEEDED), width,
               false);
  count->total +=
      (count->layers - dense) * gated (count, width * number (count, "n_shared_experts", 0), false);
}

/* The first transformers' layer: biases everywhere, two norms, and an MLP of two matrices. */
static double
classic_layers (Count *count)
{
  const double h = count->hidden, width = number (count, "intermediate_size n_inner", 4 * h);

  return count->layers * (4 * h * h + 2 * h * width + width + 9 * h);
}

static double
patches (Count *count)
{
  return pow (floor (number (count, "image_size", 224) / number (count, "patch_size", 16)), 2);
}

static double
patch_projection (Count *count)
{
  return (number (count, "num_channels", 3) * pow (number (count, "patch_size", 16), 2) + 1)
         * count->hidden;
}

/* Its files leave out whatever has the library's default. Text does not pass through its eyes. */
static void
count_gemma3 (Count *count, Traits traits)
{
  Count eyes = { .outer = count->outer, .keys = object (count->outer, "vision_config") };

  read_shape (count, 8, 262208);
  add_decoder (count, traits, attention (count, traits, 256, 4), count->layers);
  if (eyes.keys == NULL)
    return;
  read_shape (&eyes, 1, 0);
  count->idle = classic_layers (&eyes) + patch_projection (&eyes)
                + (patches (&eyes) + 3 + count->hidden) * eyes.hidden;
  count->total += count->idle;
  if (eyes.error != NULL && count->error == NULL)
    count->error = g_steal_pointer (&eyes.error);
  g_clear_error (&eyes.error);
}

static void
count_gemma (Count *count, Traits traits)
{
  read_shape (count, NEEDED, NEEDED);
  add_decoder (count, traits, attention (count, traits, 256, count->heads), count->layers);
}

static void
count_neox (Count *count, Traits traits)
{
  read_shape (count, NEEDED, NEEDED);
  count->total = classic_layers (count) + embeddings (count, traits) + 2 * count->hidden;
}

static void
count_gpt2 (Count *count, Traits traits)
{
  count_neox (count, traits);
  count->total += number (count, "n_positions", 1024) * count->hidden;
}

static void
count_bloom (Count *count, Traits traits)
{
  count_neox (count, traits);
  count->total += 2 * count->hidden; /* the norm after the embeddings */
}

static void
count_falcon (Count *count, Traits traits)
{
  read_shape (count, NEEDED, NEEDED);

  const bool renewed = flag (count, "new_decoder_architecture", false);
  const double h = count->hidden, width = number (count, "ffn_hidden_size", 4 * h);
  const double keys = h / count->heads
                      * (renewed ? number (count, "num_kv_heads", count->heads)
                         : flag (count, "multi_query", true) ? 1
                                                             : count->heads);
  const double norms = renewed ? number (count, "num_ln_in_parallel_attn", 2)
                       : flag (count, "parallel_attn", true) ? 1
                                                             : 2;

  count->total = embeddings (count, traits) + 2 * h
                 + count->layers
                       * (2 * h * (h + keys + width + norms)
                          + (flag (count, "bias", false) ? 3 * h + 2 * keys + width : 0));
}

/* With the head that it is pre-trained with. */
static void
count_bert (Count *count, Traits traits)
{
  read_shape (count, NEEDED, NEEDED);
  count->total = classic_layers (count)
                 + (count->vocabulary + number (count, "max_position_embeddings", 512)
                    + number (count, "type_vocab_size", 2) + count->hidden + 5)
                       * count->hidden
                 + count->vocabulary;
}

static void
count_vit (Count *count, Traits traits)
{
  read_shape (count, NEEDED, 1);
  count->longest = patches (count) + 1;
  count->fixed_sequence = true;
  count->total = classic_layers (count) + patch_projection (count)
                 + (count->longest + count->hidden + 4) * count->hidden
                 - (flag (count, "qkv_bias", true) ? 0 : 3 * count->layers * count->hidden);
}

static void
count_t5 (Count *count, Traits traits)
{
  read_shape (count, NEEDED, NEEDED);

  const double h = count->hidden, decoders = number (count, "num_decoder_layers", count->layers);
  const double one_attention = 4 * h * count->heads * number (count, "d_kv", 64) + h;
  const double mlp = (g_str_has_prefix (text (count->keys, "feed_forward_proj"), "gated") ? 3 : 2)
                         * h * number (count, "d_ff", NEEDED)
                     + h;

  count->total = embeddings (count, traits) + count->layers * (one_attention + mlp)
                 + decoders * (2 * one_attention + mlp) + 2 * h
                 + 2 * count->heads * number (count, "relative_attention_num_buckets", 32);
  count->layers += decoders;
}

/* clang-format off */
static const Family families[] = {
  { "llama", count_llama }, { "mistral", count_llama, GROUPED }, { "phi3", count_llama },
  { "qwen2", count_llama, GROUPED | QKV_BIAS }, { "qwen3", count_llama, GROUPED | HEAD_NORMS },
  { "mixtral", count_mixtral, GROUPED }, { "gpt_oss", count_mixtral, GROUPED | SINKS },
  { "qwen2_moe", count_qwen_experts, GROUPED | QKV_BIAS }, { "qwen3_moe", count_qwen_experts, GROUPED | HEAD_NORMS },
  { "deepseek_v2", count_deepseek }, { "deepseek_v3", count_deepseek },
  { "gemma", count_gemma, TIED }, { "gemma2", count_gemma, GROUPED | TIED | FOUR_NORMS },
  { "gemma3", count_gemma3, TIED | FOUR_NORMS | HEAD_NORMS },
  { "gemma3_text", count_gemma3, TIED | FOUR_NORMS | HEAD_NORMS },
  { "gpt2", count_gpt2, TIED }, { "gpt_neox", count_neox }, { "bloom", count_bloom, TIED },
  { "falcon", count_falcon, TIED }, { "bert", count_bert }, { "roberta", count_bert }, { "vit", count_vit }, { "t5", count_t5, TIED },
};
/* clang-format on */

static bool
resembles_llama (JsonObject *keys)
{
  g_autoptr (GList) names = json_object_get_members (keys);

  for (const GList *name = names; name != NULL; name = name->next)
    if (g_regex_match_simple ("expert|moe|mamba|ssm|state_size|encoder|decoder_layers", name->data,
                              0, 0))
      return false;
  /* Models with this norm have Llama's gated MLP too. */
  return find (keys, "rms_norm_eps") != NULL && find (keys, "intermediate_size") != NULL
         && find (keys, "num_attention_heads") != NULL && find (keys, "vocab_size") != NULL;
}

static bool
put (TlModel *model, const char *key, double value, GError **error)
{
  const TlField *limits = tl_schema_find (&tl_run_schema, key);
  const TlField *field = tl_schema_find (&tl_model_schema, key);

  if (value > limits->max)
    return tl_fail (error, TL_ERROR_LIMIT,
                    _ ("%s: This is past the limit of %.0f. Check the file."), key, limits->max);
  return tl_field_set_number (field, model, value, NULL, error);
}

bool
tl_is_model_config (JsonNode *root)
{
  return JSON_NODE_HOLDS_OBJECT (root)
         && find (json_node_get_object (root), "model_type architectures num_hidden_layers")
                != NULL;
}

bool
tl_model_config_read (JsonNode *root, TlModel *model, GError **error)
{
  JsonObject *outer = json_node_get_object (root), *inner = object (outer, "text_config");
  Count count = { .outer = outer, .keys = inner != NULL ? inner : outer };
  g_autofree char *type = g_utf8_substring (
      text (outer, "model_type"), 0, MIN (g_utf8_strlen (text (outer, "model_type"), -1), 40));
  const Family *family = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (families); i++)
    if (g_ascii_strcasecmp (families[i].type, type) == 0)
      family = &families[i];
  if (family != NULL && family->count == count_llama
      && find (count.keys, "num_local_experts num_experts") != NULL)
    family = NULL;
  if (family == NULL && !resembles_llama (count.keys))
    return tl_fail (error, TL_ERROR_INVALID,
                    _ ("model_type: The architecture “%s” is not known, so its parameters cannot "
                       "be counted. Type them from the model’s card."),
                    type);

  (family != NULL ? family->count : count_llama) (&count, family != NULL ? family->traits : 0);
  if (count.error != NULL)
    {
      g_propagate_error (error, count.error);
      return false;
    }
  model->approximate = family == NULL;
  model->source =
      model->approximate ? g_strdup_printf (
          _ ("the architecture “%s” is not known, and was counted as if it were Llama"), type)
                         : g_strdup (count.keys != outer && family->count != count_gemma3
                                         ? _ ("counted from the text model in its config.json")
                                         : _ ("counted from its config.json"));
  model->longest_sequence = (int)fmin (count.longest, LARGEST_SIZE);
  model->fixed_sequence = count.fixed_sequence;
  return put (model, "parameters", round (count.total), error)
         && put (model, "active_parameters", round (count.total - count.idle), error)
         && put (model, "layers", count.layers, error)
         && put (model, "hidden_size", count.hidden, error)
         && put (model, "attention_heads", count.heads, error)
         && put (model, "vocabulary", count.vocabulary, error);
}
