#include "app/fields/tl-model-row.h"

struct _TlModelRow
{
  AdwActionRow parent_instance;
  TlDocument *document;
};

TL_DEFINE_VIEW (TlModelRow, tl_model_row, ADW_TYPE_ACTION_ROW)

static void
tl_model_row_refresh (TlModelRow *self, TlDocument *document)
{
  const TlRun *run =
      tl_plan_run (tl_document_get_plan (document), tl_document_get_selection (document, "runs"));

  gtk_widget_set_visible (GTK_WIDGET (self), tl_run_has (run, TL_RUN_IS_MODELLED));
  if (!tl_run_has (run, TL_RUN_IS_MODELLED))
    return;

  const TlShape shape = tl_shape_of_run (run);
  g_autoptr (TlScratch) s = tl_scratch_new ();

  tl_row_take_title (ADW_ACTION_ROW (self),
                     g_strdup (run->model != NULL ? run->model : _ ("Your Own Model")));
  tl_row_take_subtitle (
      ADW_ACTION_ROW (self),
      g_strdup_printf (shape.is_assumed ? _ (
                           "A usual shape is assumed: %s layers, hidden size %s, sequences of %s")
                                        : _ ("%s layers, hidden size %s, sequences of %s"),
                       tl_keep (s, tl_format_fixed (shape.layers, 0)),
                       tl_keep (s, tl_format_fixed (shape.hidden_size, 0)),
                       tl_keep (s, tl_format_fixed (shape.sequence_length, 0))));
}

static void
tl_model_row_class_init (TlModelRowClass *class)
{
}

static void
tl_model_row_init (TlModelRow *self)
{
  tl_widget_set_action (tl_row_add_button (ADW_ACTION_ROW (self), _ ("Choose Model…")),
                        "win.choose-model", NULL);
  gtk_widget_set_focusable (GTK_WIDGET (self), FALSE);
}
