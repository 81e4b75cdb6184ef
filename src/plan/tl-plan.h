/* What the user said. docs/plan-file.md gives the meaning of every member. */
#pragma once

#include "catalogue/tl-gpu.h"
#include "plan/tl-actuals.h"
#include "plan/tl-bill.h"

#define TL_PLAN_FORMAT "trainledger-plan"
#define TL_PLAN_VERSION 1

#define TL_MAX_RUNS 2000
#define TL_MAX_COPIES 100000
#define TL_MAX_STRATEGIES 50
#define TL_MAX_GPUS 2000000
#define TL_MAX_MONTHS 120

typedef enum
{
  TL_SIZING_MODEL,
  TL_SIZING_THROUGHPUT,
  TL_SIZING_HOURS,
  TL_SIZING_STEADY,
  TL_SIZING_SERVING
} TlSizing;
typedef enum
{
  TL_METHOD_PRETRAIN,
  TL_METHOD_CONTINUED,
  TL_METHOD_FINETUNE,
  TL_METHOD_LORA,
  TL_METHOD_QLORA
} TlMethod;
typedef enum
{
  TL_EFFICIENCY_TYPICAL,
  TL_EFFICIENCY_TUNED,
  TL_EFFICIENCY_PILOT
} TlEfficiencyWord;
typedef enum
{
  TL_RATE_OF_CLUSTER,
  TL_RATE_OF_GPU
} TlRateOf;
typedef enum
{
  TL_WORK_IN_TOKENS,
  TL_WORK_IN_EXAMPLES,
  TL_WORK_IN_STEPS
} TlWorkIn;
typedef enum
{
  TL_BASE_16_BIT,
  TL_BASE_8_BIT
} TlLoraBase;
typedef enum
{
  TL_OPTIMIZER_ADAMW,
  TL_OPTIMIZER_ADAM_8_BIT,
  TL_OPTIMIZER_LION,
  TL_OPTIMIZER_SGD
} TlOptimizer;
typedef enum
{
  TL_SHARDING_AUTO,
  TL_SHARDING_NONE,
  TL_SHARDING_ZERO1,
  TL_SHARDING_ZERO2,
  TL_SHARDING_ZERO3
} TlSharding;
typedef enum
{
  TL_RECOMPUTE_AUTO,
  TL_RECOMPUTE_NONE,
  TL_RECOMPUTE_SELECTIVE,
  TL_RECOMPUTE_FULL
} TlRecompute;
typedef enum
{
  TL_OFFLOAD_NONE,
  TL_OFFLOAD_CPU,
  TL_OFFLOAD_NVME
} TlOffload;
typedef enum
{
  TL_INTERCONNECT_INFINIBAND,
  TL_INTERCONNECT_ETHERNET
} TlInterconnect;

extern const TlChoice tl_sharding_choices[];

typedef struct
{
  TlRecord record;
  char *name;
  TlSizing sizing;
  int gpus;

  char *model; /* its name, if the shape is a known model's */
  double parameters, active_parameters;
  int layers, hidden_size, attention_heads, vocabulary, sequence_length;
  double flop_per_sample;
  TlMethod method;
  int lora_rank;
  TlLoraBase lora_base;

  TlWorkIn work_in;
  double tokens, examples, steps, tokens_per_example, batch_size, epochs;
  double early_stop_share, evaluation_share, target_loss;

  TlPrecision precision;
  TlOptimizer optimizer;
  int micro_batch, tensor_parallel, pipeline_parallel;
  TlSharding sharding;
  TlRecompute recompute;
  TlOffload offload;
  bool master_weights, flash_attention, chunked_loss;

  TlEither efficiency;
  int pilot_gpus;
  double pilot_tokens_per_second;
  double tokens_per_second;
  TlRateOf rate_of;
  double gpu_hours;
  double busy_share;

  double requests_per_day, tokens_per_request, served_tokens_per_second, peak_ratio, headroom_share;
  bool autoscaled;
  double instance_per_hour;
  double checkpoint_gb;

  double utilization, setup_hours;
  bool interruptible, stays_on_prem;
  double start_day;
  char *after;
  int count, every_months;
  double every_days;
} TlRun;

typedef struct
{
  TlRecord record;
  double share; /* of the budget */
} TlAlert;

typedef struct
{
  TlRecord record;
  double budget;
  TlDate deadline;
  double confidence;
  char *metric;
  double quota_gpu_hours;
  GPtrArray *alerts;
} TlGoals;

typedef struct
{
  TlRecord record;
  int months;
  double per_gpu_hour, upfront_share;
} TlReservation;

typedef enum
{
  TL_QUOTE_PER_GPU,
  TL_QUOTE_PER_NODE
} TlQuotePer;

typedef struct
{
  TlRecord record;
  char *provider, *region, *instance;
  TlGpu gpu;
  int gpus_per_node;
  TlQuotePer quote_per;
  TlInterconnect interconnect;
  double on_demand_per_gpu_hour, spot_per_gpu_hour, block_per_gpu_hour;
  double block_days, price_change_per_year;
  GPtrArray *reservations;
} TlCloud;

typedef struct
{
  TlRecord record;
  double mean_life_hours, life_cv, mean_wait_hours, correlation, notice_seconds;
} TlSpot;

typedef struct
{
  TlRecord record;
  TlGpu gpu;
  int gpus_per_node;
  double relative_speed;
  TlInterconnect interconnect;
  double node_price, spare_share, network_share, setup_cost;
  double delivery_months;
  int life_months;
  double value_loss_per_year;
  double busy_kw, idle_kw, pue, price_per_kwh;
  double space_per_kw_month, support_share_per_year, staff_per_year;
} TlOwned;

typedef enum
{
  TL_FAULTS_NONE,
  TL_FAULTS_BUFFER,
  TL_FAULTS_MODELLED
} TlFaults;
typedef enum
{
  TL_CHECKPOINT_BEST
} TlCheckpointWord;

typedef struct
{
  TlRecord record;
  TlFaults hardware;
  double buffer_share, gpu_mtbf_hours;
  TlEither checkpoint_minutes;
  double save_minutes, restart_minutes, rollback_share;
  double write_gb_per_second, engineer_hours, engineer_per_hour;
} TlFailures;

typedef struct
{
  TlRecord record;
  double discount_rate;
  int fiscal_year_start_month;
  double tax_share, indirect_share, contingency_share;
  double credits;
  TlDate credits_expire;
  char *baseline;
} TlFinance;

typedef enum
{
  TL_NODES_PEAK,
  TL_NODES_BEST
} TlNodesWord;
typedef enum
{
  TL_OVERFLOW_ON_DEMAND,
  TL_OVERFLOW_SPOT,
  TL_OVERFLOW_BLOCK
} TlOverflow;

typedef struct
{
  TlRecord record;
  char *name;
  TlEither owned_nodes, reserved_nodes;
  int reserved_months;
  TlOverflow overflow;
  double max_wait_hours;
  bool falls_back;
} TlStrategy;

typedef enum
{
  TL_WORK_AUTO,
  TL_WORK_PLAN,
  TL_WORK_BUSY_CLUSTER
} TlWork;
typedef enum
{
  TL_BASIS_CASH,
  TL_BASIS_EXPENSE
} TlBasis;
typedef enum
{
  TL_SPLIT_BY_CATEGORY,
  TL_SPLIT_BY_STRATEGY
} TlSplit;
typedef enum
{
  TL_PERIOD_AUTO,
  TL_PERIOD_MONTH,
  TL_PERIOD_QUARTER,
  TL_PERIOD_YEAR
} TlPeriodLength;

/* How the charts are drawn. None of this moves the budget. */
typedef struct
{
  TlRecord record;
  TlSplit over_time_by;
  bool shows_actuals;
  TlWork on_prem_work, spot_work;
  double busy_share;
  TlBasis on_prem_basis;
  TlPeriodLength period;
  double mix_owned_nodes, mix_reserved_nodes; /* NAN for the best mix's */
  int mix_reserved_months;
} TlChartSettings;

/* The sections of the proposal, after its first page. */
typedef struct
{
  TlRecord record;
  bool status, scope, options, cash, risks, grant, assumptions;
} TlReportSettings;

/* What the plan came to when it was saved, to notice a change of calibration on opening. */
typedef struct
{
  TlRecord record;
  char *calibration;
  double total;
} TlSavedWith;

struct TlPlan
{
  TlRecord record;
  char *format;
  int version;
  char *name, *team, *purpose, *notes, *currency;
  double currency_per_usd;
  TlDate start;
  int horizon_months;
  double overhead_share;
  char *chosen;
  GPtrArray *runs;
  TlGoals goals;
  TlCloud cloud;
  TlSpot spot;
  TlOwned owned;
  TlFailures failures;
  TlFinance finance;
  GPtrArray *costs;
  TlStorage storage;
  TlNetwork network;
  TlEnergy energy;
  TlMethods methods;
  GPtrArray *strategies;
  TlTracking tracking;
  TlChartSettings charts;
  TlReportSettings report;
  TlSavedWith saved_with;

  bool had_comments; /* in the file it was read from */
};

extern const TlSchema tl_plan_schema, tl_run_schema, tl_strategy_schema, tl_cloud_schema,
    tl_reservation_schema, tl_owned_schema, tl_report_schema;

/* Plans are counted references. One that is shared is never changed: edit a copy. */
TlPlan *tl_plan_new (void);
TlPlan *tl_plan_copy (const TlPlan *plan);
TlPlan *tl_plan_ref (const TlPlan *plan);
void tl_plan_unref (TlPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlPlan, tl_plan_unref)

static inline TlRun *
tl_plan_run (const TlPlan *plan, guint index)
{
  return plan->runs->pdata[index];
}
static inline TlStrategy *
tl_plan_strategy (const TlPlan *plan, guint index)
{
  return plan->strategies->pdata[index];
}

static inline bool
tl_strategy_searches (const TlStrategy *strategy)
{
  return strategy->owned_nodes.word == TL_NODES_BEST
         || strategy->reserved_nodes.word == TL_NODES_BEST;
}

const char *tl_plan_get_title (const TlPlan *plan);
guint tl_plan_get_chosen (const TlPlan *plan);
guint tl_plan_get_baseline (const TlPlan *plan);
/* What one US dollar is worth in the plan's currency, or NAN. */
double tl_plan_get_dollar (const TlPlan *plan);
double tl_plan_get_horizon_hours (const TlPlan *plan);
double tl_plan_get_deadline_hours (const TlPlan *plan); /* INFINITY without one */
bool tl_plan_has_sizing (const TlPlan *plan, TlSizing sizing);

/* The index of the first item of a list whose name is @name, or -1. */
int tl_list_find_name (const GPtrArray *list, const char *name);
const char *tl_item_get_name (const void *item);

const TlGpu *tl_plan_get_owned_gpu (const TlPlan *plan);
int tl_plan_get_owned_gpus_per_node (const TlPlan *plan);
double tl_plan_get_relative_speed (const TlPlan *plan);

/* The term of @months if it has a price, or with 0 the shortest that has; else NULL. */
const TlReservation *tl_plan_find_term (const TlPlan *plan, int months);

/* Steady use and serving go on until the horizon. */
static inline bool
tl_run_is_ongoing (const TlRun *run)
{
  return run->sizing >= TL_SIZING_STEADY;
}
/* The GPUs that serving keeps busy on average, with its headroom. */
double tl_run_get_serving_gpus (const TlRun *run);
/* A model of images has no vocabulary to speak of; its tokens are patches. */
static inline bool
tl_run_sees_images (const TlRun *run)
{
  return run->vocabulary == 1;
}
/* A pilot holds for one model on one GPU. Its figures stay, in case it is chosen again. */
void tl_run_drop_pilot (TlRun *run);
bool tl_run_freezes_weights (const TlRun *run);
/* Forgets the model and its shape, which no longer go with the parameters. */
void tl_run_forget_model (TlRun *run);
/* The time from one copy's start to the next, or NULL if it does not repeat. */
char *tl_run_describe_repeat (const TlRun *run);

bool tl_run_repeats_by_calendar (const TlRun *run);
/* When copy @index of such a run is ready, in hours from the start. */
double tl_run_get_ready_hours (const TlRun *run, TlDate start, double first_hours, int index);
/* The run's copies, if the first is ready at @first_hours. It stops counting past the limit. */
int tl_run_count_copies (const TlRun *run, const TlPlan *plan, double first_hours);
