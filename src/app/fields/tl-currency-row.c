#include "app/fields/tl-currency-row.h"

#include "app/widgets/tl-prompt.h"
#include "plan/tl-currency.h"

struct _TlCurrencyRow
{
  AdwActionRow parent_instance;
  TlDocument *document;
  /* While the question is open. */
  AdwMessageDialog *dialog;
  GtkEditable *code, *rate;
  GtkLabel *after;
};

TL_DEFINE_VIEW (TlCurrencyRow, tl_currency_row, ADW_TYPE_ACTION_ROW)

static char *
read_code (TlCurrencyRow *self)
{
  return g_strstrip (g_ascii_strup (gtk_editable_get_text (self->code), -1));
}

static double
read_rate (TlCurrencyRow *self)
{
  double rate;

  return tl_quantity_parse (gtk_editable_get_text (self->rate), TL_UNIT_NONE,
                            (TlNotation){ .on_screen = true }, &rate, NULL)
                 && rate > 0
             ? rate
             : NAN;
}

static void
on_typed (TlCurrencyRow *self)
{
  g_autofree char *code = read_code (self);
  const bool is_new = strlen (code) == 3 && strspn (code, G_CSET_A_2_Z) == 3
                      && !g_str_equal (code, tl_document_get_plan (self->document)->currency);

  gtk_label_set_text (self->after, is_new ? code : "…");
  adw_message_dialog_set_response_enabled (self->dialog, "keep", is_new);
  adw_message_dialog_set_response_enabled (self->dialog, "convert",
                                           is_new && !isnan (read_rate (self)));
}

static void
on_response (TlCurrencyRow *self, const char *response)
{
  g_autoptr (TlPlan) draft = tl_document_copy_plan (self->document);
  g_autofree char *code = read_code (self);
  g_autoptr (GError) error = NULL;

  if (g_str_equal (response, "cancel"))
    return;
  if (tl_plan_change_currency (draft, code, read_rate (self), g_str_equal (response, "convert"),
                               &error))
    tl_document_commit_or_tell (self->document, draft);
  else
    tl_document_tell (self->document, "%s", error->message);
}

static void
ask (TlCurrencyRow *self)
{
  const TlResponse responses[] = { { "cancel", _ ("_Cancel") },
                                   { "keep", _ ("_Keep the Numbers") },
                                   { "convert", _ ("Con_vert"), ADW_RESPONSE_SUGGESTED } };
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TL_RESOURCE ("currency-form.ui"));
  g_autofree char *before =
      g_strdup_printf (_ ("1 %s is worth"), tl_document_get_plan (self->document)->currency);

  self->code = GTK_EDITABLE (gtk_builder_get_object (builder, "code"));
  self->rate = GTK_EDITABLE (gtk_builder_get_object (builder, "rate"));
  self->after = GTK_LABEL (gtk_builder_get_object (builder, "after"));
  self->dialog = tl_prompt_ask (GTK_WIDGET (self), _ ("Change Currency"),
                                _ ("Every price, cost and budget can be converted at your rate."),
                                responses, G_N_ELEMENTS (responses));
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "before")), before);
  adw_message_dialog_set_extra_child (self->dialog,
                                      GTK_WIDGET (gtk_builder_get_object (builder, "form")));
  g_signal_connect_object (self->code, "changed", G_CALLBACK (on_typed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->rate, "changed", G_CALLBACK (on_typed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->dialog, "response", G_CALLBACK (on_response), self,
                           G_CONNECT_SWAPPED);
  on_typed (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->code));
}

static void
tl_currency_row_refresh (TlCurrencyRow *self, TlDocument *document)
{
  tl_row_take_title (
      ADW_ACTION_ROW (self),
      g_strdup_printf (_ ("Currency: %s"), tl_document_get_plan (document)->currency));
}

static void
tl_currency_row_class_init (TlCurrencyRowClass *class)
{
}

static void
tl_currency_row_init (TlCurrencyRow *self)
{
  GtkWidget *button = tl_row_add_button (ADW_ACTION_ROW (self), _ ("Change…"));

  tl_row_take_subtitle (ADW_ACTION_ROW (self),
                        g_strdup (_ ("Any ISO code, at a rate that you give.")));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (ask), self);
  gtk_widget_set_focusable (GTK_WIDGET (self), FALSE);
}
