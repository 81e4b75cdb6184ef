#include "app/tl-offer-dialog.h"

#include "base/tl-format.h"
#include "plan/tl-prices.h"

#define OFFER_DATA "tl-offer"

struct _TlOfferDialog
{
  AdwWindow parent_instance;

  TlWindow *window;
  GtkEditable *search;
  GtkToggleButton *same_gpu;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (TlOfferDialog, tl_offer_dialog, ADW_TYPE_WINDOW)

static const TlPlan *
get_plan (TlOfferDialog *self)
{
  return tl_document_get_plan (tl_window_get_document (self->window));
}

static const TlOffer *
get_offer (GtkListBoxRow *row)
{
  return g_object_get_data (G_OBJECT (row), OFFER_DATA);
}

static const char *
get_gpu_name (const TlOffer *offer)
{
  const TlAccelerator *accelerator =
      tl_catalogue_find_accelerator (tl_catalogue_get (), offer->gpu, NULL);

  return accelerator != NULL ? accelerator->gpu.name : offer->gpu;
}

static char *
describe_prices (const TlOffer *offer)
{
  const char *const patterns[] = { NULL, _ ("spot %s"), _ ("block %s"), _ ("1 year %s"),
                                   _ ("3 years %s") };
  g_autoptr (TlScratch) parts = tl_scratch_new ();
  g_autoptr (TlScratch) s = tl_scratch_new ();

  tl_keep (parts, g_strdup_printf ("%d × %s", offer->gpus_per_node, get_gpu_name (offer)));
  for (TlPriceKind kind = TL_PRICE_SPOT; kind < TL_N_PRICE_KINDS; kind++)
    if (!isnan (tl_offer_get_price (offer, kind)))
      tl_keep (parts,
               g_strdup_printf (patterns[kind],
                                tl_keep (s, tl_format_price (tl_offer_get_price (offer, kind),
                                                             TL_CATALOGUE_CURRENCY))));
  return tl_scratch_join (parts, " · ");
}

static GtkWidget *
make_row (const TlOffer *offer)
{
  const double price = tl_offer_get_price (offer, TL_PRICE_ON_DEMAND);
  const TlSource source = { .source = offer->source,
                            .as_of = offer->as_of,
                            .unverified = offer->unverified };
  g_autoptr (TlScratch) s = tl_scratch_new ();
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "activatable", TRUE, NULL);
  GtkBox *figures = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                  GTK_ALIGN_CENTER, NULL);
  const char *date = offer->as_of != NULL ? offer->as_of : _ ("undated");

  g_object_set_data (G_OBJECT (row), OFFER_DATA, (gpointer)offer);
  tl_row_take_title (row, g_strconcat (offer->provider, " ", offer->instance,
                                       offer->region != NULL ? ", " : NULL, offer->region, NULL));
  tl_row_take_subtitle (row, describe_prices (offer));
  gtk_widget_set_tooltip_text (
      row,
      tl_keep (s, g_strjoin ("\n", tl_keep (s, tl_source_describe (&source)), offer->note, NULL)));
  gtk_box_append (figures,
                  g_object_new (GTK_TYPE_LABEL, "label",
                                tl_keep (s, tl_format_price (price, TL_CATALOGUE_CURRENCY)),
                                "xalign", 1.0, "css-classes",
                                (const char *[]){ "heading", "numeric", NULL }, NULL));
  gtk_box_append (
      figures,
      g_object_new (
          GTK_TYPE_LABEL, "label",
          offer->unverified ? tl_keep (s, g_strdup_printf (_ ("%s, unverified"), date)) : date,
          "xalign", 1.0, "css-classes", (const char *[]){ "caption", "dim-label", NULL }, NULL));
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), GTK_WIDGET (figures));
  return row;
}

static gboolean
matches (GtkListBoxRow *row, gpointer data)
{
  TlOfferDialog *self = data;
  const TlOffer *offer = get_offer (row);
  g_autofree char *words = g_strjoin (" ", offer->provider, offer->instance, offer->gpu,
                                      get_gpu_name (offer), offer->region, NULL);
  const char *wanted = gtk_editable_get_text (self->search);

  if (gtk_toggle_button_get_active (self->same_gpu)
      && g_strcmp0 (offer->gpu, get_plan (self)->cloud.gpu.id) != 0)
    return FALSE;
  return g_str_match_string (wanted, words, TRUE);
}

static int
compare_rows (GtkListBoxRow *a, GtkListBoxRow *b, gpointer data)
{
  const double left = tl_or (tl_offer_get_price (get_offer (a), TL_PRICE_ON_DEMAND), INFINITY);
  const double right = tl_or (tl_offer_get_price (get_offer (b), TL_PRICE_ON_DEMAND), INFINITY);

  return (left > right) - (left < right);
}

static void
refilter (TlOfferDialog *self)
{
  gtk_list_box_invalidate_filter (self->list);
}

/* Someone who searches means the whole catalogue. */
static void
on_search_changed (TlOfferDialog *self)
{
  if (gtk_editable_get_text (self->search)[0] != '\0')
    gtk_toggle_button_set_active (self->same_gpu, FALSE);
  refilter (self);
}

static void
on_row_activated (TlOfferDialog *self, GtkListBoxRow *row)
{
  g_autoptr (TlPlan) before = tl_plan_ref (get_plan (self));
  g_autoptr (TlPlan) draft = tl_plan_copy (before);
  g_autoptr (GError) error = NULL;
  const bool measured = tl_plan_has_sizing (before, TL_SIZING_THROUGHPUT)
                        || tl_plan_has_sizing (before, TL_SIZING_HOURS)
                        || tl_plan_has_sizing (before, TL_SIZING_STEADY);

  if (!tl_prices_take_offer (draft, get_offer (row), &error))
    tl_widget_toast (self->window, "%s", error->message);
  else if (tl_widget_commit (self->window, draft) && measured
           && g_strcmp0 (before->cloud.gpu.id, draft->cloud.gpu.id) != 0)
    tl_widget_toast (self->window,
                     _ ("Measured rates and GPU-hours were kept. Check that they hold for the %s."),
                     tl_gpu_get_name (&draft->cloud.gpu));
  gtk_window_close (GTK_WINDOW (self));
}

static void
on_search_activated (TlOfferDialog *self)
{
  GtkListBoxRow *row;

  on_search_changed (self);
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    if (matches (row, self))
      {
        gtk_widget_grab_focus (GTK_WIDGET (row));
        return;
      }
}

static void
tl_offer_dialog_class_init (TlOfferDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE ("offer-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, TlOfferDialog, search);
  gtk_widget_class_bind_template_child (widget_class, TlOfferDialog, same_gpu);
  gtk_widget_class_bind_template_child (widget_class, TlOfferDialog, list);
  gtk_widget_class_bind_template_callback (widget_class, refilter);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
tl_offer_dialog_init (TlOfferDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWindow *
tl_offer_dialog_new (TlWindow *window)
{
  TlOfferDialog *self = g_object_new (TL_TYPE_OFFER_DIALOG, "transient-for", window, NULL);
  const GPtrArray *offers = tl_catalogue_get ()->offers;
  bool is_offered = false;

  self->window = window;
  for (guint i = 0; i < offers->len; i++)
    {
      gtk_list_box_append (self->list, make_row (offers->pdata[i]));
      is_offered |=
          g_strcmp0 (((const TlOffer *)offers->pdata[i])->gpu, get_plan (self)->cloud.gpu.id) == 0;
    }

  g_autofree char *label =
      g_strdup_printf (_ ("Only %s"), tl_gpu_get_name (&get_plan (self)->cloud.gpu));

  gtk_button_set_label (GTK_BUTTON (self->same_gpu), label);
  gtk_widget_set_visible (GTK_WIDGET (self->same_gpu), is_offered);
  gtk_toggle_button_set_active (self->same_gpu, is_offered);
  gtk_list_box_set_sort_func (self->list, compare_rows, NULL, NULL);
  gtk_list_box_set_filter_func (self->list, matches, self, NULL);
  return GTK_WINDOW (self);
}
