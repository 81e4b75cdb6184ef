/* Bringing in outside files, by the file chooser or by dropping them on the window. */
#include "app/tl-dialogs.h"
#include "app/tl-window.h"
#include "import/tl-import.h"

static void
on_import_chosen (GtkWindow *window, const char *path, const char *detail)
{
  tl_window_import (TL_WINDOW (window), path);
}

static gboolean
on_drop (TlWindow *self, const GValue *value)
{
  g_autofree char *path = g_file_get_path (g_value_get_object (value));

  if (path != NULL)
    tl_window_import (self, path);
  return path != NULL;
}

void
tl_window_take_model (TlWindow *self, const TlModel *model)
{
  TlDocument *document = tl_window_get_document (self);
  g_autoptr (TlPlan) draft = tl_plan_copy (tl_document_get_plan (document));
  const guint run = tl_document_get_selection (document, "runs");

  tl_plan_take_model (draft, run, model);
  if (tl_widget_commit (self, draft))
    tl_widget_toast (
        self,
        model->approximate
            ? _ ("“%s” now trains %s. Its architecture is not known, so the count is rough.")
            : _ ("“%s” now trains %s"),
        tl_plan_run (draft, run)->name, model->name);
}

void
tl_window_import (TlWindow *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TlImport) import = tl_import_read (path, &error);

  if (import == NULL)
    tl_tell_error (GTK_WINDOW (self), _ ("The File Cannot Be Imported"), error);
  else if (import->kind == TL_IMPORT_PLAN)
    tl_window_open (self, path);
  else if (tl_document_get_plan (tl_window_get_document (self)) == NULL)
    tl_widget_toast (self, _ ("Start from a template first, then bring in the model"));
  else
    {
      tl_window_show_editor (self);
      tl_window_take_model (self, &import->model);
      tl_editor_show_page (tl_window_get_editor (self), "scope");
    }
}

void
tl_window_ask_to_import (TlWindow *self)
{
  tl_ask_for_file (
      GTK_WINDOW (self),
      &(TlFileRequest){ .title = _ ("Import a Model"),
                        .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                        .filters = (const char *[]){ _ ("Hugging Face config.json"), "json", NULL },
                        .chosen = on_import_chosen });
}

void
tl_window_accept_drops (TlWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_FILE, GDK_ACTION_COPY);

  /* Before any entry under the pointer takes the file's name for text. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
