#include "app/tl-report-view.h"

#include "app/tl-table-view.h"
#include "app/tl-worker.h"
#include "report/tl-tables.h"

typedef TlTable *(*TableFunc) (const TlEstimate *estimate);
typedef struct
{
  TableFunc make;
  TlEstimate *estimate;
} Request;

struct _TlReportView
{
  AdwBin parent_instance;

  TlWorker *maker;
  TlEstimate *estimate; /* the last one asked for */
};

TL_DEFINE_VIEW (TlReportView, tl_report_view, ADW_TYPE_BIN)

/* clang-format off */
static const struct { const char *key; TableFunc make; } tables[] = {
  { "investment", tl_table_of_investment }, { "unit-costs", tl_table_of_unit_costs },
  { "periods", tl_table_of_periods }, { "milestones", tl_table_of_milestones }, { "methods", tl_table_of_methods },
};
/* clang-format on */

static void *
make_table (void *request, GCancellable *cancellable)
{
  return ((Request *)request)->make (((Request *)request)->estimate);
}

static void
free_request (void *request)
{
  tl_estimate_unref (((Request *)request)->estimate);
  g_free (request);
}

static void
on_made (void *self, void *table)
{
  gtk_widget_set_visible (self, ((TlTable *)table)->rows->len > 1);
  gtk_widget_remove_css_class (self, "stale");
  tl_table_view_take (TL_TABLE_VIEW (adw_bin_get_child (self)), table, TL_NO_ROW);
}

static const TlWorkerClass maker_class = { make_table, free_request, (GDestroyNotify)tl_table_free,
                                           on_made };

static void
tl_report_view_refresh (TlView *view, TlDocument *document)
{
  TlReportView *self = TL_REPORT_VIEW (view);
  const TlEstimate *estimate = tl_document_get_fresh_estimate (document);

  for (guint i = 0; i < G_N_ELEMENTS (tables) && estimate != NULL && estimate != self->estimate;
       i++)
    if (g_str_equal (tables[i].key, tl_view_get_key (self)))
      {
        g_clear_pointer (&self->estimate, tl_estimate_unref);
        self->estimate = tl_estimate_ref (estimate);
        tl_worker_submit (
            self->maker,
            g_memdup2 (&(Request){ tables[i].make, tl_estimate_ref (estimate) }, sizeof (Request)));
      }
  tl_widget_set_class (self, "stale", estimate == NULL || tl_worker_is_busy (self->maker));
}

static void
tl_report_view_dispose (GObject *object)
{
  g_clear_pointer (&TL_REPORT_VIEW (object)->maker, tl_worker_free);
  g_clear_pointer (&TL_REPORT_VIEW (object)->estimate, tl_estimate_unref);
  G_OBJECT_CLASS (tl_report_view_parent_class)->dispose (object);
}

static void
tl_report_view_class_init (TlReportViewClass *class)
{
  G_OBJECT_CLASS (class)->dispose = tl_report_view_dispose;
  tl_view_class_add_key (class);
}

static void
tl_report_view_init (TlReportView *self)
{
  self->maker = tl_worker_new (&maker_class, self);
  adw_bin_set_child (ADW_BIN (self), g_object_new (TL_TYPE_TABLE_VIEW, NULL));
}
