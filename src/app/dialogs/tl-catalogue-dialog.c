#include "app/dialogs/tl-catalogue-dialog.h"

#include "app/dialogs/tl-entry-dialog.h"
#include "base/tl-format.h"
#include "catalogue/tl-personal.h"

#define MOST_ROWS 60
#define ENTRY_DATA "tl-entry"
#define SCHEMA_DATA "tl-schema"

struct _TlCatalogueDialog
{
  TlDialog parent_instance;
  GtkEditable *search;
  GtkListBox *list;
  GtkLabel *problem, *count;
  TlCatalogue *personal;
};

G_DEFINE_FINAL_TYPE (TlCatalogueDialog, tl_catalogue_dialog, TL_TYPE_DIALOG)

/* Takes @error, which may be NULL. */
static void
conclude (TlCatalogueDialog *self, GError *error)
{
  if (error == NULL)
    tl_dialog_refresh (self);
  else
    tl_label_take_text (self->problem, g_strdup (error->message));
  g_clear_error (&error);
}

static void
on_remove (GtkWidget *row)
{
  TlCatalogueDialog *self = TL_CATALOGUE_DIALOG (gtk_widget_get_root (row));
  GError *error = NULL;

  tl_personal_replace (g_object_get_data (G_OBJECT (row), SCHEMA_DATA),
                       g_object_get_data (G_OBJECT (row), ENTRY_DATA), NULL, &error);
  tl_windows_reload_catalogue ();
  conclude (self, error);
}

static void
on_row_activated (TlDialog *self, GObject *row)
{
  tl_entry_dialog_show (self, g_object_get_data (row, SCHEMA_DATA),
                        g_object_get_data (row, ENTRY_DATA));
}

static bool
matches (TlCatalogueDialog *self, const TlOffer *offer)
{
  g_autofree char *words = g_strjoin (" ", offer->provider, offer->instance,
                                      tl_offer_get_gpu_name (offer, tl_widget_get_catalogue (self)),
                                      offer->region, NULL);

  return g_str_match_string (gtk_editable_get_text (self->search), words, TRUE);
}

/* Takes @title and @subtitle. */
static void
add_row (TlCatalogueDialog *self, const TlSchema *schema, void *entry, char *title, char *subtitle)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "activatable", TRUE, NULL);
  GtkWidget *remove =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "tooltip-text",
                    _ ("Remove"), "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  g_object_set_data (G_OBJECT (row), SCHEMA_DATA, tl_unconst (schema));
  g_object_set_data (G_OBJECT (row), ENTRY_DATA, entry);
  tl_row_take_title (row, title);
  tl_row_take_subtitle (row, subtitle);
  tl_widget_set_label (remove, _ ("Remove"));
  g_signal_connect_swapped (remove, "clicked", G_CALLBACK (on_remove), row);
  adw_action_row_add_suffix (row, remove);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
}

static void
list_entries (TlCatalogueDialog *self)
{
  const TlCatalogue *personal = self->personal;
  const char *wanted = gtk_editable_get_text (self->search);
  guint found = 0;

  tl_list_box_clear (self->list);
  for (guint i = 0; personal != NULL && i < personal->accelerators->len; i++)
    {
      TlAccelerator *accelerator = personal->accelerators->pdata[i];

      if (g_str_match_string (wanted, accelerator->gpu.name, TRUE) && found++ < MOST_ROWS)
        add_row (self, &tl_accelerator_schema, accelerator, g_strdup (accelerator->gpu.name),
                 tl_quantity_format (tl_gpu_get_peak_tflops (&accelerator->gpu, TL_PRECISION_AUTO),
                                     TL_UNIT_TFLOPS, NULL));
    }
  for (guint i = 0; personal != NULL && i < personal->offers->len; i++)
    if (matches (self, personal->offers->pdata[i]) && found++ < MOST_ROWS)
      add_row (
          self, &tl_offer_schema, personal->offers->pdata[i],
          tl_offer_describe (personal->offers->pdata[i]),
          tl_offer_describe_prices (personal->offers->pdata[i], tl_widget_get_catalogue (self)));
  gtk_widget_set_visible (GTK_WIDGET (self->list), found > 0);
  tl_label_take_text (
      self->count,
      found > MOST_ROWS
          ? g_strdup_printf (_ ("These are %d of %u. Search to find the others."), MOST_ROWS, found)
          : g_strdup (
              found > 0 ? _ (
                  "Prices are for one GPU-hour. These offers are ranked beside the built-in ones.")
              : wanted[0] != '\0' ? _ ("Nothing matches.")
                                  : _ ("You have no prices of your own yet. Add an offer, or "
                                       "import your quotes or a SkyPilot vms.csv.")));
}

static void
reload (TlDialog *dialog, TlDocument *document)
{
  TlCatalogueDialog *self = TL_CATALOGUE_DIALOG (dialog);
  g_autoptr (GError) error = NULL;
  g_autoptr (TlCatalogue) before = g_steal_pointer (&self->personal);

  self->personal = tl_personal_load (&error);
  tl_label_take_text (self->problem, g_strdup (error != NULL ? error->message : ""));
  list_entries (self);
}

static void
act (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TlWindow *window = tl_widget_get_window (widget);
  GError *error = NULL;

  if (g_str_equal (action, "dialog.undo"))
    {
      tl_personal_undo (&error);
      tl_windows_reload_catalogue ();
      conclude (TL_CATALOGUE_DIALOG (widget), error);
    }
  else if (g_str_has_prefix (action, "dialog.add"))
    tl_entry_dialog_show (
        TL_DIALOG (widget),
        g_str_has_suffix (action, "offer") ? &tl_offer_schema : &tl_accelerator_schema, NULL);
  else
    {
      gtk_window_close (GTK_WINDOW (widget));
      (g_str_equal (action, "dialog.import") ? tl_window_ask_to_import
                                             : tl_window_update_prices) (window);
    }
}

static void
tl_catalogue_dialog_finalize (GObject *object)
{
  g_clear_pointer (&TL_CATALOGUE_DIALOG (object)->personal, tl_catalogue_unref);
  G_OBJECT_CLASS (tl_catalogue_dialog_parent_class)->finalize (object);
}

static void
tl_catalogue_dialog_class_init (TlCatalogueDialogClass *class)
{
  static const char *const actions[] = { "dialog.add-offer", "dialog.add-accelerator",
                                         "dialog.import", "dialog.undo", "dialog.update" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = tl_catalogue_dialog_finalize;
  TL_DIALOG_CLASS (class)->refresh = reload;
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE ("catalogue-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, TlCatalogueDialog, search);
  gtk_widget_class_bind_template_child (widget_class, TlCatalogueDialog, list);
  gtk_widget_class_bind_template_child (widget_class, TlCatalogueDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, TlCatalogueDialog, count);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, act);
}

static void
tl_catalogue_dialog_init (TlCatalogueDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->search, "search-changed", G_CALLBACK (list_entries), self);
  g_signal_connect_swapped (self->search, "stop-search", G_CALLBACK (gtk_window_close), self);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
}

void
tl_catalogue_dialog_show (TlWindow *window)
{
  TlDialog *self = tl_dialog_new (TL_TYPE_CATALOGUE_DIALOG, window);

  tl_dialog_refresh (self);
  gtk_window_present (GTK_WINDOW (self));
}
