#include "app/fields/tl-chooser-row.h"

#include "plan/tl-prices.h"

typedef struct
{
  const char *key;
  void (*fill) (AdwActionRow *row, TlDocument *document);
  const char *button_label, *action;
} Chooser;

struct _TlChooserRow
{
  AdwActionRow parent_instance;
  TlDocument *document;
  const char *key;
  const Chooser *chooser;
};

TL_DEFINE_VIEW (TlChooserRow, tl_chooser_row, ADW_TYPE_ACTION_ROW)

static void
name_model (AdwActionRow *row, TlDocument *document)
{
  const TlRun *run =
      tl_plan_run (tl_document_get_plan (document), tl_document_get_selection (document, "runs"));

  gtk_widget_set_visible (GTK_WIDGET (row), tl_run_has (run, TL_RUN_IS_MODELLED));
  if (!tl_run_has (run, TL_RUN_IS_MODELLED))
    return;

  const TlShape shape = tl_shape_of_run (run);
  g_autoptr (TlScratch) s = tl_scratch_new ();

  tl_row_take_title (row, g_strdup (run->model != NULL ? run->model : _ ("Your Own Model")));
  tl_row_take_subtitle (
      row, g_strdup_printf (
               shape.is_assumed
                   ? _ ("A usual shape is assumed: %s layers, hidden size %s, sequences of %s")
                   : _ ("%s layers, hidden size %s, sequences of %s"),
               tl_keep (s, tl_format_fixed (shape.layers, 0)),
               tl_keep (s, tl_format_fixed (shape.hidden_size, 0)),
               tl_keep (s, tl_format_fixed (shape.sequence_length, 0))));
}

static void
name_offer (AdwActionRow *row, TlDocument *document)
{
  const TlCloud *cloud = &tl_document_get_plan (document)->cloud;
  char *offer = tl_prices_describe_offer (tl_document_get_plan (document), TL_FIRST_CLOUD);

  tl_row_take_title (row, offer != NULL ? offer : g_strdup (_ ("Your Own Quote")));
  tl_row_take_subtitle (row, g_strdup_printf (_ ("%d × %s in a node"), cloud->gpus_per_node,
                                              tl_gpu_get_name (&cloud->gpu)));
}

static const Chooser choosers[] = {
  { "model", name_model, N_ ("Choose Model…"), "win.choose-model" },
  { "offer", name_offer, N_ ("Choose Offer…"), "win.choose-offer" },
};

static void
tl_chooser_row_refresh (TlChooserRow *self, TlDocument *document)
{
  AdwActionRow *row = ADW_ACTION_ROW (self);

  if (self->chooser == NULL)
    {
      self->chooser = TL_VIEW_LOOK_UP (choosers, self->key);
      tl_widget_set_action (tl_row_add_button (row, _ (self->chooser->button_label)),
                            self->chooser->action, NULL);
    }
  self->chooser->fill (row, document);
}

static void
tl_chooser_row_class_init (TlChooserRowClass *class)
{
  TL_VIEW_ADD_PROPERTY (class, TlChooserRow, key);
}

static void
tl_chooser_row_init (TlChooserRow *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), FALSE);
}
