#include "app/fields/tl-model-row.h"

#include "base/tl-format.h"

struct _TlModelRow
{
  AdwActionRow parent_instance;
};

TL_DEFINE_VIEW (TlModelRow, tl_model_row, ADW_TYPE_ACTION_ROW)

static void
tl_model_row_refresh (TlView *view, TlDocument *document)
{
  const TlRun *run =
      tl_plan_run (tl_document_get_plan (document), tl_document_get_selection (document, "runs"));

  gtk_widget_set_visible (GTK_WIDGET (view), tl_run_has (run, TL_RUN_IS_MODELLED));
  if (!tl_run_has (run, TL_RUN_IS_MODELLED))
    return;

  const TlShape shape = tl_shape_of_run (run);
  g_autoptr (TlScratch) s = tl_scratch_new ();

  tl_row_take_title (view, g_strdup (run->model != NULL ? run->model : _ ("Your Own Model")));
  tl_row_take_subtitle (
      view, g_strdup_printf (
                shape.is_assumed
                    ? _ ("A usual shape is assumed: %s layers, hidden size %s, sequences of %s")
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
  adw_action_row_add_suffix (ADW_ACTION_ROW (self),
                             g_object_new (GTK_TYPE_BUTTON, "label", _ ("Choose Model…"),
                                           "action-name", "win.choose-model", "valign",
                                           GTK_ALIGN_CENTER, NULL));
  gtk_widget_set_focusable (GTK_WIDGET (self), FALSE);
}
