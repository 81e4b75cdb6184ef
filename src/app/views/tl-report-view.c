#include "app/views/tl-report-view.h"
#include "app/document/tl-derivation.h"
#include "app/widgets/tl-table-view.h"
#include "report/tl-tables.h"

typedef struct
{
  const char *key;
  TlTable *(*make) (const TlEstimate *estimate);
  TlSimulationUse use;
} Report;

struct _TlReportView
{
  AdwBin parent_instance;
};

TL_DEFINE_VIEW (TlReportView, tl_report_view, ADW_TYPE_BIN)

static TlTable *
tabulate_for_grant (const TlEstimate *estimate)
{
  return estimate->plan->report.grant && tl_outcome_has_total (tl_estimate_get_chosen (estimate))
             ? tl_table_of_quarters (estimate)
             : tl_table_new ();
}

/* clang-format off */
static const Report reports[] = {
  { "investment", tl_table_of_investment },
  { "unit-costs", tl_table_of_unit_costs },
  { "periods", tl_table_of_periods },
  { "quarters", tabulate_for_grant },
  { "milestones", tl_table_of_milestones },
  { "methods", tl_table_of_methods },
  { "mixes", tl_table_of_mixes },
  { "odds", tl_table_of_odds, TL_NEEDS_SIMULATION },
};
/* clang-format on */

static void *
make_table (const TlEstimate *estimate, const void *report)
{
  return ((const Report *)report)->make (estimate);
}

static void
show_table (void *self, void *table)
{
  gtk_widget_set_visible (self, ((TlTable *)table)->rows->len > 1);
  tl_table_view_take (TL_TABLE_VIEW (adw_bin_get_child (self)), table, TL_NO_ROW);
}

static void
tl_report_view_refresh (TlView *view, TlDocument *document)
{
  static const TlDerivationClass derivation = { make_table, (GDestroyNotify)tl_table_free,
                                                show_table };

  for (guint i = 0; i < G_N_ELEMENTS (reports); i++)
    if (g_str_equal (reports[i].key, tl_view_get_key (view)))
      tl_derivation_update (view, &derivation, document, &reports[i], reports[i].use);
}

static void
tl_report_view_class_init (TlReportViewClass *class)
{
  tl_view_class_add_key (class);
}

static void
tl_report_view_init (TlReportView *self)
{
  adw_bin_set_child (ADW_BIN (self), g_object_new (TL_TYPE_TABLE_VIEW, NULL));
}
