#include "app/dialogs/tl-entry-dialog.h"

#include "app/widgets/tl-form.h"

struct _TlEntryDialog
{
  TlDialog parent_instance;
  GtkLabel *problem;
  GtkListBox *form;
  const TlSchema *schema;
  void *entry, *draft;
  TlField prices[TL_N_PRICE_KINDS]; /* an offer's, as they are shown: for one GPU */
};

G_DEFINE_FINAL_TYPE (TlEntryDialog, tl_entry_dialog, TL_TYPE_DIALOG)

/* An accelerator's inputs are its GPU's. */
static void *
get_inputs (TlEntryDialog *self)
{
  return self->schema == &tl_offer_schema ? self->draft : &((TlAccelerator *)self->draft)->gpu;
}

static void
scale_prices (TlOffer *offer, double factor)
{
  TL_FOR_EACH_FIELD (field, &tl_offer_schema)
    if (field->unit == TL_UNIT_MONEY_PER_NODE_HOUR)
      tl_field_put_number (field, offer, tl_field_get_number (field, offer) * factor);
}

static bool
store (TlEntryDialog *self, GError **error)
{
  void *next = tl_record_copy (self->draft);

  if (self->schema == &tl_offer_schema)
    scale_prices (next, ((TlOffer *)next)->gpus_per_node);

  TlDocument *document = tl_dialog_get_document (TL_DIALOG (self));
  const bool done =
      tl_catalogue_store_replace (tl_document_get_store (document), self->entry, next, error);

  tl_record_free (next);
  return done;
}

static void
give_an_id (TlGpu *gpu, const TlCatalogue *catalogue)
{
  for (int number = 1; gpu->id == NULL; number++)
    {
      g_autofree char *id = g_strdup_printf ("own-%d", number);

      if (tl_catalogue_find_accelerator (catalogue, id, NULL) == NULL)
        gpu->id = g_steal_pointer (&id);
    }
}

static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TlEntryDialog *self = TL_ENTRY_DIALOG (widget);
  g_autoptr (GError) error = NULL;

  if (!tl_form_read (self->form, get_inputs (self), &error) || !store (self, &error))
    tl_label_take_text (self->problem, g_strdup (error->message));
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
fill_form (TlEntryDialog *self, const GPtrArray *accelerators)
{
  g_autofree TlChoice *gpus = g_new0 (TlChoice, accelerators->len + 1);
  const TlField *offers_gpu = tl_schema_find (&tl_offer_schema, "gpu");
  TlField *price = self->prices;

  for (guint i = 0; i < accelerators->len; i++)
    {
      const TlGpu *gpu = &((const TlAccelerator *)accelerators->pdata[i])->gpu;

      gpus[i] = (TlChoice){ gpu->id, gpu->name };
    }
  TL_FOR_EACH_FIELD (field, self->schema == &tl_offer_schema ? &tl_offer_schema : &tl_gpu_schema)
    if (field->unit == TL_UNIT_MONEY_PER_NODE_HOUR)
      {
        *price = *field;
        price->unit = TL_UNIT_MONEY_PER_GPU_HOUR;
        price->help = N_ ("For one GPU, an hour.");
        tl_form_add (self->form, price++, self->draft, TL_CATALOGUE_CURRENCY, NULL);
      }
    else if (field->label != NULL)
      tl_form_add (self->form, field, get_inputs (self), TL_CATALOGUE_CURRENCY,
                   field == offers_gpu ? gpus : NULL);
}

static void
tl_entry_dialog_finalize (GObject *object)
{
  TlEntryDialog *self = TL_ENTRY_DIALOG (object);

  if (self->entry != NULL)
    tl_record_free (self->entry);
  tl_record_free (self->draft);
  G_OBJECT_CLASS (tl_entry_dialog_parent_class)->finalize (object);
}

static void
tl_entry_dialog_class_init (TlEntryDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = tl_entry_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE ("entry-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, TlEntryDialog, form);
  gtk_widget_class_bind_template_child (widget_class, TlEntryDialog, problem);
  gtk_widget_class_install_action (widget_class, "dialog.accept", NULL, save);
}

static void
tl_entry_dialog_init (TlEntryDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
tl_entry_dialog_show (TlDialog *parent, const TlSchema *schema, const void *entry)
{
  TlDocument *document = tl_dialog_get_document (parent);
  TlEntryDialog *self =
      TL_ENTRY_DIALOG (tl_dialog_new (TL_TYPE_ENTRY_DIALOG, GTK_WINDOW (parent), document));

  gtk_window_set_title (GTK_WINDOW (self),
                        schema == &tl_offer_schema ? _ ("Offer") : _ ("Accelerator"));
  self->schema = schema;
  self->entry = entry != NULL ? tl_record_copy (entry) : NULL;
  self->draft = entry != NULL ? tl_record_copy (entry) : tl_record_new (schema);
  if (schema == &tl_accelerator_schema)
    give_an_id (get_inputs (self), tl_document_get_catalogue (document));
  else if (entry != NULL)
    scale_prices (self->draft, 1.0 / ((TlOffer *)self->draft)->gpus_per_node);
  else
    {
      TlOffer *offer = self->draft;
      const TlPlan *plan = tl_document_get_plan (document);
      const TlSupplier *cloud =
          tl_plan_supplier (plan, tl_document_find_supplier (document, "clouds.*"));

      offer->gpu = g_strdup (tl_plan_get_gpu (plan, cloud)->id);
      offer->gpus_per_node = tl_plan_get_node_size (plan, cloud);
      offer->source = g_strdup (_ ("own quote"));
      offer->as_of = tl_date_format (tl_date_today (), TL_DATE_ISO);
    }
  fill_form (self, tl_document_get_catalogue (document)->accelerators);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_child_focus (GTK_WIDGET (self->form), GTK_DIR_TAB_FORWARD);
}
