#include "app/fields/tl-menus.h"

#include "catalogue/tl-markets.h"
#include "plan/tl-currency.h"
#include "plan/tl-plan-edit.h"
#include "plan/tl-plan-list.h"
#include "plan/tl-presets.h"

#define KEY_DATA "tl-rates-key"

static void
add_item (GMenu *menu, const char *label, guint index)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, "ready.pick", "u", index);
  g_menu_append_item (menu, item);
}

static void
add_action (GtkMenuButton *button,
            void (*pick) (GSimpleAction *action, GVariant *index, gpointer button))
{
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (group), &(GActionEntry){ "pick", pick, "u" }, 1,
                                   button);
  gtk_widget_insert_action_group (GTK_WIDGET (button), "ready", G_ACTION_GROUP (group));
}

static void
pick_rate (GSimpleAction *action, GVariant *index, gpointer button)
{
  TlDocument *document = tl_widget_get_document (button);
  g_autofree char *key = tl_document_expand_key (document, g_object_get_data (button, KEY_DATA));
  g_autoptr (TlPlan) draft = tl_plan_copy (tl_document_get_plan (document));
  g_autoptr (GError) error = NULL;
  TlSlot slot;

  if (tl_plan_find (draft, key, &slot, &error)
      && tl_plan_take_rate (draft, slot, tl_rates_get ()->pdata[g_variant_get_uint32 (index)],
                            &error))
    tl_widget_commit (button, draft);
  else
    tl_widget_toast (button, "%s", error->message);
}

static void
list_rates (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  TlSlot slot;

  if (gtk_menu_button_get_menu_model (button) != NULL
      || !tl_document_find (tl_widget_get_document (button),
                            g_object_get_data (G_OBJECT (button), KEY_DATA), &slot))
    return;
  for (guint i = 0; i < tl_rates_get ()->len; i++)
    {
      const TlRate *rate = tl_rates_get ()->pdata[i];

      if (!g_str_equal (rate->group, slot.field->rates))
        continue;

      g_autofree char *value = tl_quantity_format (rate->value, slot.field->unit, "USD");
      g_autofree char *label = g_strdup_printf (_ ("%s: %s"), rate->label, value);

      add_item (menu, label, i);
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
pick_starter (GSimpleAction *action, GVariant *index, gpointer button)
{
  g_autoptr (TlPlan) draft = tl_plan_copy (tl_document_get_plan (tl_widget_get_document (button)));

  if (!tl_plan_can_add_item (draft, "costs"))
    return;

  g_autofree char *key = g_strdup_printf (
      "costs.%u.amount",
      tl_plan_add_cost_preset (draft, &tl_cost_presets[g_variant_get_uint32 (index)]));

  if (tl_widget_commit (button, draft))
    gtk_widget_activate_action (button, "win.reveal", "s", key);
}

GtkWidget *
tl_menus_new_rates_button (const char *key)
{
  GtkMenuButton *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-list-symbolic", "tooltip-text",
                    _ ("Pick a Published Figure"), "has-frame", FALSE, NULL);

  tl_widget_set_label (button, _ ("Pick a Published Figure"));
  g_object_set_data_full (G_OBJECT (button), KEY_DATA, g_strdup (key), g_free);
  gtk_menu_button_set_create_popup_func (button, list_rates, NULL, NULL);
  add_action (button, pick_rate);
  return GTK_WIDGET (button);
}

void
tl_menus_offer_starters (GtkMenuButton *button)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; tl_cost_presets[i].name != NULL; i++)
    add_item (menu, _ (tl_cost_presets[i].name), i);
  add_action (button, pick_starter);
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
pick_market (GSimpleAction *action, GVariant *index, gpointer button)
{
  g_autoptr (TlPlan) draft = tl_plan_copy (tl_document_get_plan (tl_widget_get_document (button)));

  tl_plan_take_market (draft, tl_markets_get ()->pdata[g_variant_get_uint32 (index)]);
  tl_widget_commit (button, draft);
}

void
tl_menus_offer_markets (GtkMenuButton *button)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) section = g_menu_new ();

  for (guint i = 0; i < tl_markets_get ()->len; i++)
    {
      g_autofree char *label = tl_market_describe (tl_markets_get ()->pdata[i]);

      add_item (section, label, i);
    }
  g_menu_append_section (menu, _ ("From traces of V100 and K80, 2022 to 2023"),
                         G_MENU_MODEL (section));
  add_action (button, pick_market);
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}
