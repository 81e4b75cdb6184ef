#include "app/dialogs/tl-offer-dialog.h"
#include "analysis/tl-ranking.h"
#include "app/document/tl-derivation.h"
#include "app/document/tl-view.h"
#include "app/widgets/tl-prompt.h"
#include "base/tl-format.h"
#include "plan/tl-plan-check.h"
#include "plan/tl-plan-follow.h"
#include "plan/tl-prices.h"
#include "plan/tl-variant.h"

#define RANKED_DATA "tl-placing"

struct _TlOfferDialog
{
  TlDialog parent_instance;
  GtkEditable *search;
  GtkDropDown *provider, *region;
  GtkToggleButton *same_gpu;
  GtkCheckButton *show_all;
  GtkLabel *about, *left_out, *placeholder;
  GtkListBox *list;
  GArray *ranks;
};

G_DEFINE_FINAL_TYPE (TlOfferDialog, tl_offer_dialog, TL_TYPE_DIALOG)

static const TlPlan *
get_plan (TlOfferDialog *self)
{
  return tl_document_get_plan (tl_widget_get_document (self));
}

static bool
is_in_use (const TlOffer *offer, const TlCloud *cloud)
{
  return tl_offer_is_for (offer, cloud->provider, cloud->instance, cloud->region)
         && g_strcmp0 (offer->gpu, cloud->gpu.id) == 0;
}

static GtkWidget *
make_row (const TlRankedOffer *ranked, const TlPlan *plan, const TlCatalogue *catalogue)
{
  const TlOffer *offer = ranked->offer;
  const TlSource source = { .source = offer->source,
                            .as_of = offer->as_of,
                            .unverified = offer->unverified };
  g_autoptr (TlScratch) s = tl_scratch_new ();
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "activatable", TRUE, NULL);

  g_object_set_data (G_OBJECT (row), RANKED_DATA, tl_unconst (ranked));
  tl_row_take_title (row, is_in_use (offer, &plan->cloud) ? g_strdup_printf (
                              _ ("%s (in use)"), tl_keep (s, tl_offer_describe (offer)))
                                                          : tl_offer_describe (offer));
  tl_row_take_subtitle (row, tl_offer_describe_prices (offer, catalogue));
  gtk_widget_set_tooltip_text (
      row,
      tl_keep (s, g_strjoin ("\n", tl_keep (s, tl_source_describe (&source)), offer->note, NULL)));
  if (ranked->standing == TL_STANDING_RANKED)
    tl_row_add_figure (row, tl_format_money (ranked->total, plan->currency),
                       tl_ranked_offer_describe_finish (ranked, plan));
  else
    tl_row_add_figure (row, NULL,
                       g_strdup (ranked->standing == TL_STANDING_NO_PRICE ? _ ("Price missing")
                                                                          : _ ("May not fit")));
  return row;
}

/* NULL for the first entry, which stands for all. */
static const char *
get_filter (GtkDropDown *menu)
{
  return gtk_drop_down_get_selected (menu) > 0
             ? gtk_string_object_get_string (gtk_drop_down_get_selected_item (menu))
             : NULL;
}

static bool
is_wanted (TlOfferDialog *self, const TlOffer *offer)
{
  g_autofree char *words = g_strjoin (" ", offer->provider, offer->instance, offer->gpu,
                                      tl_offer_get_gpu_name (offer, tl_widget_get_catalogue (self)),
                                      offer->region, NULL);

  if (gtk_toggle_button_get_active (self->same_gpu)
      && g_strcmp0 (offer->gpu, get_plan (self)->cloud.gpu.id) != 0)
    return false;
  return tl_offer_matches (offer, get_filter (self->provider), get_filter (self->region))
         && g_str_match_string (gtk_editable_get_text (self->search), words, TRUE);
}

/* Someone who searches for an offer is shown it, ranked or not. */
static gboolean
is_shown (GtkListBoxRow *row, gpointer data)
{
  TlOfferDialog *self = data;
  const TlRankedOffer *ranked = g_object_get_data (G_OBJECT (row), RANKED_DATA);

  return is_wanted (self, ranked->offer)
         && (ranked->standing == TL_STANDING_RANKED || gtk_check_button_get_active (self->show_all)
             || gtk_editable_get_text (self->search)[0] != '\0');
}

static void
refilter (TlOfferDialog *self)
{
  guint counts[TL_STANDING_DOES_NOT_FIT + 1] = { 0 };

  if (self->ranks == NULL)
    return;
  for (guint i = 0; i < self->ranks->len; i++)
    counts[g_array_index (self->ranks, TlRankedOffer, i).standing] +=
        is_wanted (self, g_array_index (self->ranks, TlRankedOffer, i).offer);
  tl_label_take_text (self->left_out, tl_describe_left_out (counts));
  gtk_list_box_invalidate_filter (self->list);
}

static void *
rank (const TlEstimate *estimate, const void *subject)
{
  return tl_ranking_of_offers (estimate->plan, estimate->catalogue, estimate->cancellable);
}

static void
show_ranking (void *view, void *ranks)
{
  TlOfferDialog *self = view;

  tl_list_box_clear (self->list);
  g_clear_pointer (&self->ranks, g_array_unref);
  self->ranks = ranks;
  for (guint i = 0; i < self->ranks->len; i++)
    gtk_list_box_append (self->list, make_row (&g_array_index (self->ranks, TlRankedOffer, i),
                                               get_plan (self), tl_widget_get_catalogue (self)));
  gtk_label_set_text (self->placeholder,
                      _ ("No offer matches. You can type your own quote over any price."));
  if (g_array_index (self->ranks, TlRankedOffer, 0).standing != TL_STANDING_RANKED)
    gtk_check_button_set_active (self->show_all, TRUE);
  refilter (self);
}

static void
follow (TlDialog *self, TlDocument *document)
{
  static const TlDerivationClass derivation = { rank, (GDestroyNotify)g_array_unref, show_ranking };

  tl_derivation_update (self, &derivation, document, NULL, TL_WITHOUT_SIMULATION);
}

static void
take_offer (TlWindow *window, const TlOffer *offer, bool converts)
{
  g_autoptr (TlPlan) draft = tl_plan_copy (tl_document_get_plan (tl_window_get_document (window)));
  g_autoptr (GError) error = NULL;

  if ((converts ? tl_plan_move_to_offer
                : tl_prices_take_offer) (draft, tl_widget_get_catalogue (window), offer, &error))
    {
      tl_plan_follow_counts (draft, tl_document_get_plan (tl_window_get_document (window)));
      tl_widget_commit (window, draft);
    }
  else
    tl_widget_toast (window, "%s", tl_error_without_key (error));
}

static void
on_answered (GtkWindow *question, const char *response, gpointer offer)
{
  if (!g_str_equal (response, "cancel"))
    take_offer (TL_WINDOW (gtk_window_get_transient_for (question)), offer,
                g_str_equal (response, "convert"));
}

static void
on_row_activated (TlOfferDialog *self, GtkListBoxRow *row)
{
  const TlResponse responses[] = { { "cancel", _ ("_Cancel") },
                                   { "keep", _ ("_Keep My Figures") },
                                   { "convert", _ ("Con_vert"), ADW_RESPONSE_SUGGESTED } };
  const TlOffer *offer =
      ((const TlRankedOffer *)g_object_get_data (G_OBJECT (row), RANKED_DATA))->offer;
  const TlPlan *plan = get_plan (self);
  TlWindow *window = tl_widget_get_window (self);
  g_autofree char *body = g_strdup_printf (
      _ ("The plan’s rates, GPU-hours and steady use are for the %s. The ranking converts them by "
         "the ratio of the two peaks. Keep them if they are for the %s already."),
      tl_gpu_get_name (&plan->cloud.gpu),
      tl_offer_get_gpu_name (offer, tl_widget_get_catalogue (self)));

  gtk_window_close (GTK_WINDOW (self));
  if (tl_plan_has_measured_runs (plan) && g_strcmp0 (offer->gpu, plan->cloud.gpu.id) != 0)
    g_signal_connect (tl_prompt_ask (GTK_WINDOW (window), _ ("Convert Measured Figures?"), body,
                                     responses, G_N_ELEMENTS (responses)),
                      "response", G_CALLBACK (on_answered), tl_unconst (offer));
  else
    take_offer (window, offer, true);
}

static void
on_search_activated (TlOfferDialog *self)
{
  GtkListBoxRow *row;

  refilter (self);
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    if (is_shown (row, self))
      {
        gtk_widget_grab_focus (GTK_WIDGET (row));
        return;
      }
}

static int
compare_names (const void *a, const void *b)
{
  return g_ascii_strcasecmp (*(char *const *)a, *(char *const *)b);
}

/* Lists the values of one text member of the offers. */
static void
fill_menu (const TlCatalogue *catalogue, GtkDropDown *menu, const char *all, size_t offset)
{
  const GPtrArray *offers = catalogue->offers;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < offers->len; i++)
    {
      char *name = G_STRUCT_MEMBER (char *, offers->pdata[i], offset);

      if (name != NULL && !g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        g_ptr_array_add (names, name);
    }
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_insert (names, 0, tl_unconst (all));
  g_ptr_array_add (names, NULL);

  g_autoptr (GtkStringList) model = gtk_string_list_new ((const char *const *)names->pdata);

  gtk_drop_down_set_model (menu, G_LIST_MODEL (model));
}

static void
tl_offer_dialog_dispose (GObject *object)
{
  g_clear_pointer (&TL_OFFER_DIALOG (object)->ranks, g_array_unref);
  G_OBJECT_CLASS (tl_offer_dialog_parent_class)->dispose (object);
}

static void
tl_offer_dialog_class_init (TlOfferDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = tl_offer_dialog_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE ("offer-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, TlOfferDialog, search);
  gtk_widget_class_bind_template_child (widget_class, TlOfferDialog, provider);
  gtk_widget_class_bind_template_child (widget_class, TlOfferDialog, region);
  gtk_widget_class_bind_template_child (widget_class, TlOfferDialog, same_gpu);
  gtk_widget_class_bind_template_child (widget_class, TlOfferDialog, show_all);
  gtk_widget_class_bind_template_child (widget_class, TlOfferDialog, about);
  gtk_widget_class_bind_template_child (widget_class, TlOfferDialog, left_out);
  gtk_widget_class_bind_template_child (widget_class, TlOfferDialog, placeholder);
  gtk_widget_class_bind_template_child (widget_class, TlOfferDialog, list);
  TL_DIALOG_CLASS (class)->refresh = follow;
}

static void
tl_offer_dialog_init (TlOfferDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_box_set_filter_func (self->list, is_shown, self, NULL);
  g_object_bind_property (self->left_out, "visible", self->show_all, "visible",
                          G_BINDING_SYNC_CREATE);
  g_signal_connect_swapped (self->search, "changed", G_CALLBACK (refilter), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (on_search_activated), self);
  g_signal_connect_swapped (self->search, "stop-search", G_CALLBACK (gtk_window_close), self);
  g_signal_connect_swapped (self->provider, "notify::selected", G_CALLBACK (refilter), self);
  g_signal_connect_swapped (self->region, "notify::selected", G_CALLBACK (refilter), self);
  g_signal_connect_swapped (self->same_gpu, "toggled", G_CALLBACK (refilter), self);
  g_signal_connect_swapped (self->show_all, "toggled", G_CALLBACK (refilter), self);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
}

void
tl_offer_dialog_show (TlWindow *window)
{
  TlOfferDialog *self = tl_dialog_new (TL_TYPE_OFFER_DIALOG, window);

  const TlPlan *plan = get_plan (self);
  g_autofree char *label = g_strdup_printf (_ ("Only %s"), tl_gpu_get_name (&plan->cloud.gpu));

  fill_menu (tl_widget_get_catalogue (self), self->provider, _ ("All Providers"),
             offsetof (TlOffer, provider));
  fill_menu (tl_widget_get_catalogue (self), self->region, _ ("All Regions"),
             offsetof (TlOffer, region));
  gtk_button_set_label (GTK_BUTTON (self->same_gpu), label);
  gtk_widget_set_visible (GTK_WIDGET (self->same_gpu), plan->cloud.gpu.id != NULL);
  tl_label_take_text (
      self->about,
      g_strdup_printf (
          _ ("The plan’s total under “%s” on each offer, with its runs sized for that GPU. List "
             "prices are for one GPU-hour. Choosing an offer replaces the plan’s cloud prices."),
          tl_plan_strategy (plan, tl_plan_get_chosen (plan))->name));
  tl_dialog_present (self);
}
