

#include "catalogue/tl-personal.h"
#include "import/tl-import.h"
#include "plan/tl-prices.h"
#include "tl-test.h"

static TlImport *
read_text (const char *name, const char *text)
{
  g_autofree char *path = tl_test_file (name, text);
  g_autoptr (GError) error = NULL;
  TlImport *import =
      tl_import_read (path, tl_catalogue_get_builtin (), NULL, (TlProgress){ 0 }, &error);

  g_assert_no_error (error);
  return import;
}

static TlCatalogue *whole;

static void
reopen (void)
{
  g_clear_pointer (&whole, tl_catalogue_unref);
  whole = tl_personal_open_catalogue ();
}

static void
save_quote (const char *price, const char *date)
{
  g_autofree char *text = g_strdup_printf (
      "Vendor;GPU;GPUs;Price;Spot;Date\nAcme;NVIDIA H100;4;%s;1,00;%s\n", price, date);
  g_autoptr (TlImport) import = read_text ("quotes.csv", text);

  g_assert_true (tl_import_save_prices (import, &(TlImportOptions){ .rate = 2 }, NULL));
  reopen ();
}

static const TlOffer *
get_last_offer (void)
{
  return whole->offers->pdata[whole->offers->len - 1];
}

static void
test_skypilot (void)
{
  g_autoptr (TlImport) import = read_text (
      "gcp.csv", "InstanceType,AcceleratorName,AcceleratorCount,Price,SpotPrice,Region\n"
                 "a3-highgpu-8g,,,10,2,r\n,H100,8.0,70,0,r\n,H100,8,60,,r\n,tpu-v5p-16,1,32,8,r\nx_"
                 "pcie,H100,1,3,1,r,V2\nsmall,A10,0.5,1,1,r\ny,Z9,1,1,1,r\n");
  TlOffer *const *offers = (TlOffer **)import->offers->pdata;

  g_assert_cmpuint (import->offers->len, ==, 3);
  assert_close (tl_offer_get_price (offers[0], TL_PRICE_ON_DEMAND), (60 + 10) / 8.0);
  g_assert_true (isnan (offers[0]->spot) && offers[0]->unverified);
  g_assert_cmpstr (offers[0]->provider, ==, "GCP");
  assert_close (tl_offer_get_price (offers[1], TL_PRICE_ON_DEMAND), 4);
  g_assert_cmpstr (offers[2]->gpu, ==, "h100-pcie");
  g_assert_cmpuint (import->skips->len, ==, 3);
}

static void
test_prices_age_and_update (void)
{
  const guint builtin = tl_catalogue_get_builtin ()->offers->len;
  g_autoptr (TlPlan) plan = tl_test_plan ("name=A");

  save_quote ("1,50 €", "2028-06-30");
  g_assert_true (
      tl_prices_take_offer (plan, whole, get_last_offer (), TL_FIRST_CLOUD, NULL)
      && tl_test_edit (plan, "cloud.spot_per_gpu_hour=0.7; runs.0.measured_on=null", NULL));
  assert_close (plan->cloud.on_demand_per_gpu_hour, 3);

  g_autoptr (TlEstimate) old = tl_estimate_new (plan, tl_catalogue_get_builtin ());
  g_autoptr (TlPlan) updated = tl_plan_copy (plan);

  g_assert_nonnull (tl_test_find_warning (old, "old-price"));
  g_assert_false (tl_prices_update (updated, whole, NULL));
  save_quote ("2,25", "2028-07-01");
  g_assert_cmpuint (whole->offers->len, ==, builtin + 1);
  g_assert_true (tl_prices_update (updated, whole, NULL));
  assert_close (updated->cloud.spot_per_gpu_hour, 0.7);

  g_autoptr (TlEstimate) fresh = tl_estimate_new (updated, tl_catalogue_get_builtin ());

  assert_close (tl_estimate_get_chosen (fresh)->total, 800 * 2.25);
  g_assert_null (tl_test_find_warning (fresh, "old-price"));
  g_assert_true (tl_personal_undo (NULL));
  reopen ();
  assert_close (get_last_offer ()->on_demand, 12);
}

static void
test_later_file_is_left_alone (void)
{
  g_autofree char *path =
      g_build_filename (g_get_user_data_dir (), "trainledger", "catalogue.json", NULL);
  g_autoptr (TlCatalogue) empty = tl_catalogue_new ();
  g_autoptr (GError) error = NULL;

  g_assert_true (tl_personal_save (empty, NULL)
                 && g_file_set_contents (path, "{\"version\": 2}", -1, NULL));
  g_assert_false (tl_personal_save (empty, &error));
  assert_refused (error, "A later release");
  assert_text (tl_test_read (path), "{\"version\": 2}");
}

static void
test_no_offer_twice (void)
{
  g_autoptr (GError) error = NULL;

  save_quote ("2,00", "2029-01-01");

  TlOffer *same = tl_record_copy (get_last_offer ());

  g_assert_false (tl_personal_replace (&tl_offer_schema, NULL, same, &error));
  assert_refused (error, "has this offer already");
  g_assert_true (tl_personal_replace (&tl_offer_schema, same, same, NULL));
  tl_record_free (same);
}

int
main (int argc, char **argv)
{
  g_autofree char *data = g_dir_make_tmp ("trainledger-XXXXXX", NULL);

  g_setenv ("XDG_DATA_HOME", data, TRUE);
  tl_test_init (&argc, &argv);
  g_test_add_func ("/personal/skypilot", test_skypilot);
  g_test_add_func ("/personal/prices-age-and-update", test_prices_age_and_update);
  g_test_add_func ("/personal/no-offer-twice", test_no_offer_twice);
  g_test_add_func ("/personal/later-file-is-left-alone", test_later_file_is_left_alone);

  const int status = g_test_run ();

  g_spawn_sync (NULL, (char *[]){ "rm", "-rf", data, NULL }, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                NULL, NULL, NULL, NULL);
  return status;
}
