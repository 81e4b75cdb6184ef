/* Where GPUs come from: a cloud to rent from, or a system to buy. */
#pragma once

#include "catalogue/tl-gpu.h"

typedef enum
{
  TL_INTERCONNECT_INFINIBAND,
  TL_INTERCONNECT_ETHERNET
} TlInterconnect;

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

extern const TlSchema tl_cloud_schema, tl_reservation_schema, tl_spot_schema, tl_owned_schema;

/* The term of @months if it has a price, or with 0 the shortest that has; else NULL. */
const TlReservation *tl_cloud_find_term (const TlCloud *cloud, int months);
