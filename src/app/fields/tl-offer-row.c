#include "app/fields/tl-offer-row.h"

#include "plan/tl-prices.h"

struct _TlOfferRow
{
  AdwActionRow parent_instance;
  TlDocument *document;
};

TL_DEFINE_VIEW (TlOfferRow, tl_offer_row, ADW_TYPE_ACTION_ROW)

static void
tl_offer_row_refresh (TlOfferRow *self, TlDocument *document)
{
  const TlCloud *cloud = &tl_document_get_plan (document)->cloud;
  char *offer = tl_prices_describe_offer (tl_document_get_plan (document));

  tl_row_take_title (ADW_ACTION_ROW (self),
                     offer != NULL ? offer : g_strdup (_ ("Your Own Quote")));
  tl_row_take_subtitle (ADW_ACTION_ROW (self),
                        g_strdup_printf (_ ("%d × %s in a node"), cloud->gpus_per_node,
                                         tl_gpu_get_name (&cloud->gpu)));
}

static void
tl_offer_row_class_init (TlOfferRowClass *class)
{
}

static void
tl_offer_row_init (TlOfferRow *self)
{
  tl_widget_set_action (tl_row_add_button (ADW_ACTION_ROW (self), _ ("Choose Offer…")),
                        "win.choose-offer", NULL);
  gtk_widget_set_focusable (GTK_WIDGET (self), FALSE);
}
