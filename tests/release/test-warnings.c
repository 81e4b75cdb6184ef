/* Every warning that the command line can give, with the key that it points to. Only the window
 * stops a search, so “search-stopped” is not here. */

#include "tl-release.h"

typedef struct
{
  const char *code, *key;
  const char *plan;   /* an input and settings, which do not earn the warning */
  const char *change; /* a setting that does, or another input */
} Twins;

/* A year, and 800 GPU-hours on two nodes of four, which cost 2,000 on demand. */
#define BARE "bare.json"
/* The same cloud, and a model of 1B parameters on 10B tokens at an efficiency of 40%. */
#define MODEL "model.json"
#define SPOT BARE " strategies.0.overflow=spot cloud.spot_per_gpu_hour=1"
#define OWNED BARE " strategies.0.owned_nodes=2 owned.node_price=40000"
#define TYPICAL MODEL " cloud.gpu=h100-sxm runs.0.efficiency=typical"
#define CHARGED \
  BARE " goals.budget=3000 tracking.done_share=0.5 tracking.charges.0.date=2029-01-02" \
       " tracking.charges.0.amount=1000"
#define SOURCED BARE " cloud.sources.0.key=on_demand_per_gpu_hour cloud.sources.0.value=2.5"
#define PRICE "cloud.on_demand_per_gpu_hour"

/* clang-format off */
static const Twins all_twins[] = {
  { "alert", "goals.alerts", CHARGED " goals.alerts.0.share=0.4", "goals.alerts.0.share=0.3" },
  { "assumed-price", PRICE, SOURCED, "cloud.sources.0.assumed=true" },
  { "calibration-changed", "runs.0.efficiency", MODEL " cloud.gpu=h100-sxm saved_with.calibration=older saved_with.total=90", "runs.0.efficiency=typical" },
  { "cannot-hold", "runs.0.stays_on_prem", OWNED " runs.0.stays_on_prem=true", "strategies.0.owned_nodes=1" },
  { "cash-over-budget", "goals.budget", OWNED " owned.value_loss_per_year=0.25 goals.budget=81000", "goals.budget=79000" },
  { "comments", "notes", BARE, "commented.json" },
  { "dear-commitment", "cloud.block_per_gpu_hour", BARE " strategies.0.overflow=block cloud.block_per_gpu_hour=2.4", "cloud.block_per_gpu_hour=2.6" },
  { "does-not-fit", "runs.0.gpus", MODEL, "runs.0.parameters=70B" },
  { "double-count", "overhead_share", BARE " storage.dataset_gb=100 storage.per_gb_month=0.02", "overhead_share=0.1" },
  { "forecast-over-budget", "tracking.done_share", CHARGED, "tracking.charges.0.amount=2000" },
  { "free-saves", "failures.save_minutes", SPOT " spot.mean_life_hours=10 failures.save_minutes=1", "failures.save_minutes=0" },
  { "idle-nodes", "strategies.0.owned_nodes", OWNED, "owned.delivery_months=1" },
  { "impossible-throughput", "runs.0.tokens_per_second", MODEL " runs.0.sizing=throughput runs.0.tokens_per_second=600k", "runs.0.tokens_per_second=700k" },
  { "inconsistent", "runs.0.batch_size", MODEL " runs.0.batch_size=8", "runs.0.batch_size=7" },
  { "never-finishes", "runs.0.gpus", BARE " runs.0.gpu_hours=6M", "runs.0.gpu_hours=8M" },
  { "no-evidence", "runs.0.efficiency", TYPICAL " runs.0.work_in=examples runs.0.examples=1M runs.0.tokens_per_example=200", "runs.0.flop_per_sample=25B" },
  { "no-price", PRICE, BARE, PRICE "=" },
  { "node-price", PRICE, BARE " " PRICE "=10", PRICE "=40" },
  { "not-searched", "owned.node_price", OWNED " strategies.0.owned_nodes=best", "owned.node_price=" },
  { "old-price", PRICE, SOURCED " cloud.sources.0.as_of=2028-07-15", "cloud.sources.0.as_of=2028-06-15" },
  { "over-budget", "goals.budget", BARE " goals.budget=2000", "goals.budget=1999" },
  { "over-quota", "goals.quota_gpu_hours", BARE " goals.quota_gpu_hours=800", "goals.quota_gpu_hours=799" },
  { "part-of-a-node", "runs.0.gpus", BARE, "runs.0.gpus=7" },
  { "past-deadline", "goals.deadline", BARE " goals.deadline=2029-01-05", "goals.deadline=2029-01-04" },
  { "past-horizon", "horizon_months", BARE " runs.0.start_day=360", "runs.0.start_day=361" },
  { "precision", "runs.0.precision", MODEL " runs.0.precision=bf16", "runs.0.precision=fp8" },
  { "riskless-spot", "spot.mean_life_hours", SPOT " spot.mean_life_hours=10", "spot.mean_life_hours=" },
  { "spot-beyond-evidence", "strategies.0.overflow", SPOT " runs.0.gpus=64", "runs.0.gpus=68" },
  { "target-loss", "runs.0.tokens", MODEL " runs.0.target_loss=3", "runs.0.target_loss=2.4" },
  { "unknown-key", "goals.budget", BARE " goals={\"budget\":9000}", "goals={\"budgit\":9000}" },
  { "would-fit", "runs.0.sharding", MODEL " runs.0.parameters=13B", "runs.0.sharding=none" },
};
/* clang-format on */

static GHashTable *
estimate (const char *plan, const char *change)
{
  g_autofree char *both = g_strjoin (" ", plan, change, NULL);
  g_auto (GStrv) parts = g_strsplit (both, " ", -1);
  g_autoptr (GString) words = g_string_new ("estimate --json");
  const char *input = NULL;

  for (char **part = parts; *part != NULL; part++)
    if (strchr (*part, '=') != NULL)
      g_string_append_printf (words, " --set '%s'", *part);
    else
      input = *part;
  g_string_append_printf (words, " %s", input);
  return tl_release_run (words->str, NULL, NULL);
}

static bool
has_warning (GHashTable *facts, const Twins *twins)
{
  for (guint i = 0;; i++)
    {
      g_autofree char *item = g_strdup_printf ("warnings.%u", i);
      g_autofree char *code = g_strdup_printf ("%s.code string %s", item, twins->code);
      g_autofree char *key = g_strdup_printf ("%s.key string %s", item, twins->key);

      if (!g_hash_table_contains (facts, item))
        return false;
      if (g_hash_table_contains (facts, code) && g_hash_table_contains (facts, key))
        return true;
    }
}

static void
test_twins (const void *data)
{
  const Twins *twins = data;

  tl_release_enter (TL_FIRST_RELEASE);

  g_autoptr (GHashTable) quiet = estimate (twins->plan, NULL);
  g_autoptr (GHashTable) warned = estimate (twins->plan, twins->change);
  g_autofree char *code = g_strconcat ("warnings[].code string ", twins->code, NULL);

  assert_fact (quiet, "exit 0", twins->plan);
  assert_fact (warned, "exit 0", twins->change);
  if (g_hash_table_contains (quiet, code))
    g_test_fail_printf ("%s: It is given without %s", twins->code, twins->change);
  if (!has_warning (warned, twins))
    g_test_fail_printf ("%s: It is not given for %s", twins->code, twins->key);
  tl_release_leave ();
}

int
main (int argc, char **argv)
{
  tl_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (all_twins); i++)
    {
      g_autofree char *path = g_strconcat ("/release/warnings/", all_twins[i].code, NULL);

      g_test_add_data_func (path, &all_twins[i], test_twins);
    }
  return g_test_run ();
}
