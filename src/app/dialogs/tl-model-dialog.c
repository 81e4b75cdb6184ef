#include "app/dialogs/tl-model-dialog.h"

#include "catalogue/tl-models.h"

struct _TlModelDialog
{
  TlDialog parent_instance;

  GtkEditable *search;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (TlModelDialog, tl_model_dialog, TL_TYPE_DIALOG)

static const TlModel *
get_model (GtkListBoxRow *row)
{
  return tl_models_get ()->pdata[gtk_list_box_row_get_index (row)];
}

static gboolean
matches (GtkListBoxRow *row, gpointer self)
{
  return g_str_match_string (gtk_editable_get_text (TL_MODEL_DIALOG (self)->search),
                             get_model (row)->name, TRUE);
}

static void
on_search_changed (TlModelDialog *self)
{
  gtk_list_box_invalidate_filter (self->list);
}

static void
on_row_activated (TlModelDialog *self, GtkListBoxRow *row)
{
  tl_window_take_model (tl_widget_get_window (self), get_model (row));
  gtk_window_close (GTK_WINDOW (self));
}

static void
on_search_activated (TlModelDialog *self)
{
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    if (matches (row, self))
      {
        on_row_activated (self, row);
        return;
      }
}

static void
on_import (TlModelDialog *self)
{
  TlWindow *window = tl_widget_get_window (self);

  gtk_window_close (GTK_WINDOW (self));
  tl_window_ask_to_import (window);
}

static void
tl_model_dialog_class_init (TlModelDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE ("model-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, TlModelDialog, search);
  gtk_widget_class_bind_template_child (widget_class, TlModelDialog, list);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_import);
}

static void
tl_model_dialog_init (TlModelDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  TL_FOR_EACH_ITEM (const TlModel, model, tl_models_get ())
    {
      GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "activatable", TRUE, NULL);

      tl_row_take_title (row, g_strdup (model->name));
      tl_row_take_subtitle (row, tl_model_describe (model));
      gtk_list_box_append (self->list, row);
    }
  gtk_list_box_set_filter_func (self->list, matches, self, NULL);
}

void
tl_model_dialog_show (TlWindow *window)
{
  gtk_window_present (tl_dialog_new (TL_TYPE_MODEL_DIALOG, window));
}
