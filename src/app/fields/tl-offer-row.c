#include "app/fields/tl-offer-row.h"

#include "plan/tl-prices.h"

struct _TlOfferRow
{
  AdwActionRow parent_instance;
};

TL_DEFINE_VIEW (TlOfferRow, tl_offer_row, ADW_TYPE_ACTION_ROW)

static void
tl_offer_row_refresh (TlView *view, TlDocument *document)
{
  const TlCloud *cloud = &tl_document_get_plan (document)->cloud;
  char *offer = tl_prices_describe_offer (tl_document_get_plan (document));

  tl_row_take_title (view, offer != NULL ? offer : g_strdup (_ ("Your Own Quote")));
  tl_row_take_subtitle (view, g_strdup_printf (_ ("%d × %s in a node"), cloud->gpus_per_node,
                                               tl_gpu_get_name (&cloud->gpu)));
}

static void
tl_offer_row_class_init (TlOfferRowClass *class)
{
}

static void
tl_offer_row_init (TlOfferRow *self)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Choose Offer…"), "action-name",
                                    "win.choose-offer", "valign", GTK_ALIGN_CENTER, NULL);

  adw_action_row_add_suffix (ADW_ACTION_ROW (self), button);
  gtk_widget_set_focusable (GTK_WIDGET (self), FALSE);
}
