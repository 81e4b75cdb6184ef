/* The inputs that say what hardware costs. */
#include "plan/tl-field-macros.h"

#define PRICE MONEY (TL_UNIT_MONEY_PER_GPU_HOUR), OPTIONAL (N_ ("No price"))

/* clang-format off */
static const TlField reservation_fields[] = {
  { TL_WHOLE (TlReservation, months), RANGE (TL_UNIT_MONTHS, 1, TL_MAX_MONTHS), REQUIRED (12),
    .label = N_("Term"), .help = N_("Most providers offer 12 and 36 months.") },
  { TL_REAL (TlReservation, per_gpu_hour), PRICE,
    .label = N_("Reserved"), .help = N_("Billed for every hour of the term, used or not.") },
  { TL_REAL (TlReservation, upfront_share), SHARE (0, 1),
    .label = N_("Paid Up Front"), .help = N_("On the term’s first day: usually 0, 50 or 100%.") },
  { TL_SOURCES },
  { TL_RANGES },
  { 0 },
};
const TlSchema tl_reservation_schema = { .size = sizeof (TlReservation), .fields = reservation_fields, .label = N_("Reservation for %s"), .is_item = true };

static const TlChoice interconnects[] = { { "infiniband", N_("InfiniBand") }, { "ethernet", N_("Ethernet") }, { 0 } };
static const TlChoice quotes[] = { { "gpu", N_("Per GPU") }, { "node", N_("Per Node") }, { 0 } };

static const TlField cloud_fields[] = {
  { TL_TEXT (TlCloud, provider), OPTIONAL (N_("Not named")),
    .label = N_("Provider"), .help = N_("Named in the footnote of charts.") },
  { TL_TEXT (TlCloud, region), .help = "Of the offer that the prices came from." },
  { TL_TEXT (TlCloud, instance), .help = "Of the offer that the prices came from." },
  { TL_RECORD (TlCloud, gpu, tl_gpu_schema), OPTIONAL (N_("Not Given")),
    .label = N_("GPU"), .help = N_("Changing it keeps the prices, as your own quote.") },
  { TL_WHOLE (TlCloud, gpus_per_node), .is_node_size = true, RANGE (TL_UNIT_GPUS, 1, 1024), .fallback = 8, .always_saved = true,
    .label = N_("GPUs in a Node"), .help = N_("The unit that is rented: 1, 4 or 8.") },
  { TL_CHOICE (TlCloud, quote_per, quotes), .is_remark = true,
    .label = N_("Show Prices"), .help = N_("Type your own quote over any of them.") },
  { TL_CHOICE (TlCloud, interconnect, interconnects),
    .label = N_("Network Between Nodes"), .help = N_("Count any RDMA fabric as InfiniBand. Plain Ethernet slows runs of several nodes.") },
  { TL_REAL (TlCloud, on_demand_per_gpu_hour), PRICE,
    .label = N_("On Demand"), .help = N_("An H100 lists at 2.50 to 18 US dollars a GPU-hour.") },
  { TL_REAL (TlCloud, spot_per_gpu_hour), PRICE,
    .label = N_("Spot"),
    /* xgettext:no-c-format */
    .help = N_("As a rule of thumb 50 to 80% off, before lost work.") },
  { TL_REAL (TlCloud, block_per_gpu_hour), PRICE,
    .label = N_("Capacity Block"), .help = N_("Prepaid for the length of one run, up to a few months.") },
  { TL_REAL (TlCloud, block_days), RANGE (TL_UNIT_DAYS, 0.01, 366), .fallback = 1,
    .label = N_("Block Length"), .help = N_("A run is rounded up to whole blocks, often of 1 or 7 days.") },
  { TL_REAL (TlCloud, price_change_per_year), SHARE (-0.99, 10),
    .label = N_("Yearly Price Change"), .help = N_("On each anniversary; negative for a fall. Prices have moved both ways.") },
  { TL_LIST (TlCloud, reservations, tl_reservation_schema), .max = TL_MAX_MONTHS },
  { TL_SOURCES },
  { TL_RANGES },
  { 0 },
};
const TlSchema tl_cloud_schema = { .size = sizeof (TlCloud), .fields = cloud_fields, .label = N_("Cloud") };

static const TlField owned_fields[] = {
  { TL_RECORD (TlOwned, gpu, tl_gpu_schema), OPTIONAL (N_("Same as Cloud")),
    .label = N_("Owned GPU"), .help = N_("It may differ from the one you would rent.") },
  { TL_WHOLE (TlOwned, gpus_per_node), .is_node_size = true, RANGE (TL_UNIT_GPUS, 1, 1024), OPTIONAL (N_("Same as cloud")),
    .label = N_("GPUs in an Owned Node"), .help = N_("8 in a server, 1 or 2 in a workstation.") },
  { TL_REAL (TlOwned, relative_speed), .sets_speed = true, RANGE (TL_UNIT_TIMES, 0.001, 1000), OPTIONAL (N_("From the peaks")),
    .label = N_("Speed Against the Cloud’s GPU"), .help = N_("For measured runs and steady use: 0.5 is half as fast.") },
  { TL_CHOICE (TlOwned, interconnect, interconnects),
    .label = N_("Network Between Owned Nodes"), .help = N_("Count any RDMA fabric as InfiniBand.") },
  { TL_REAL (TlOwned, node_price), MONEY (TL_UNIT_MONEY), OPTIONAL (N_("No price")),
    .label = N_("Price of a Node"), .help = N_("One server. Spares and the interconnect, under More, come on top. With eight H100s, 230,000 to 375,000 US dollars.") },
  { TL_REAL (TlOwned, spare_share), SHARE (0, 1),
    .label = N_("Spare Nodes"), .help = N_("As a rule of thumb 5 to 10%.") },
  { TL_REAL (TlOwned, network_share), SHARE (0, 5),
    .label = N_("Interconnect"),
    /* xgettext:no-c-format */
    .help = N_("On top of the nodes: about 23% for a large cluster.") },
  { TL_REAL (TlOwned, setup_cost), MONEY (TL_UNIT_MONEY),
    .label = N_("Installation"), .help = N_("Racks, cabling and labour, paid once.") },
  { TL_REAL (TlOwned, delivery_months), RANGE (TL_UNIT_MONTHS, 0, TL_MAX_MONTHS),
    .label = N_("Delivery Time"), .help = N_("Work is rented until the nodes arrive.") },
  { TL_WHOLE (TlOwned, life_months), RANGE (TL_UNIT_MONTHS, 1, 2 * TL_MAX_MONTHS), OPTIONAL (N_("To the end")),
    .label = N_("Service Life"), .help = N_("Then they are bought again. As a rule of thumb 2 to 5 years.") },
  { TL_REAL (TlOwned, value_loss_per_year), SHARE (0, 1), .fallback = 1,
    .label = N_("Yearly Loss of Value"), .help = N_("Sets the resale price. Epoch AI uses 28%; 100% means no resale.") },
  { TL_REAL (TlOwned, busy_kw), RANGE (TL_UNIT_KW, 0, 1e4),
    .label = N_("Power When Busy"), .help = N_("Of one node: about 7.5 kW with eight H100s.") },
  { TL_REAL (TlOwned, idle_kw), RANGE (TL_UNIT_KW, 0, 1e4),
    .label = N_("Power When Idle"), .help = N_("Of one node; 0 if you switch it off.") },
  { TL_REAL (TlOwned, pue), RANGE (TL_UNIT_TIMES, 1, 5), .fallback = 1, .rates = "pue",
    .label = N_("Cooling Overhead (PUE)"), .help = N_("1.1 in the best data centres, 1.54 on average.") },
  { TL_REAL (TlOwned, price_per_kwh), MONEY (TL_UNIT_MONEY_PER_KWH), .rates = "electricity",
    .label = N_("Electricity"), .help = N_("0.06 to 0.28 US dollars a kWh.") },
  { TL_REAL (TlOwned, space_per_kw_month), MONEY (TL_UNIT_MONEY_PER_KW_MONTH), .rates = "colocation",
    .label = N_("Rack Space"), .help = N_("Colocation asks 160 to 200 US dollars a kW and month.") },
  { TL_REAL (TlOwned, support_share_per_year), SHARE (0, 1),
    .label = N_("Support Contract"), .help = N_("Each year, as a share of the purchase.") },
  { TL_REAL (TlOwned, staff_per_year), MONEY (TL_UNIT_MONEY_PER_YEAR),
    .label = N_("Operations Staff"), .help = N_("Only the people whom owning adds.") },
  { TL_SOURCES },
  { TL_RANGES },
  { 0 },
};
const TlSchema tl_owned_schema = { .size = sizeof (TlOwned), .fields = owned_fields, .label = N_("Owned hardware") };

/* clang-format on */
