#include "app/views/tl-status-view.h"

#include "app/document/tl-derivation.h"
#include "app/widgets/tl-paper-view.h"
#include "report/tl-status-report.h"

struct _TlStatusView
{
  GtkBox parent_instance;
};

TL_DEFINE_VIEW (TlStatusView, tl_status_view, GTK_TYPE_BOX)

static void *
write_status (const TlEstimate *estimate, const void *subject)
{
  g_autoptr (TlStatus) status = tl_status_new (estimate);
  TlPaper *paper = tl_paper_new (NULL, NULL);

  if (status != NULL)
    tl_paper_add_status (paper, status, estimate->plan);
  return paper;
}

static void
show_status (void *self, void *paper)
{
  tl_paper_view_fill (self, paper);
  tl_paper_free (paper);
}

static void
tl_status_view_refresh (TlView *view, TlDocument *document)
{
  static const TlDerivationClass derivation = { write_status, (GDestroyNotify)tl_paper_free,
                                                show_status };

  tl_derivation_update (view, &derivation, document, NULL, TL_WITHOUT_SIMULATION);
}

static void
tl_status_view_class_init (TlStatusViewClass *class)
{
}

static void
tl_status_view_init (TlStatusView *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, NULL);
}
