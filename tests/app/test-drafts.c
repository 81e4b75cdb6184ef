/* The program is killed while editing and while saving, and its file is changed behind its back. */

#include <sys/resource.h>

#include "plan/tl-plan-json.h"
#include "plan/tl-template.h"
#include "tl-driver.h"

static char *
get_plan_path (void)
{
  return g_build_filename (g_get_home_dir (), "plan.json", NULL);
}

static void
save_named (const char *name)
{
  g_autofree char *path = get_plan_path ();
  g_autoptr (TlPlan) plan = tl_template_load ("small-model", tl_date_today (), NULL);

  tl_field_put_text (&plan->name, name);
  g_assert_true (tl_plan_save (plan, path, NULL));
}

static void
assert_file_is_named (const char *name)
{
  g_autofree char *path = get_plan_path ();
  g_autoptr (TlPlan) plan = tl_plan_load (path, tl_catalogue_get_builtin (), NULL);

  g_assert_cmpstr (plan != NULL ? plan->name : NULL, ==, name);
}

static gboolean
set_flag (gpointer flag)
{
  *(bool *)flag = true;
  return G_SOURCE_REMOVE;
}

/* Returns a second after typing, by when the draft's own timer has run. */
static TlWindow *
open_and_edit (void)
{
  TlWindow *window = tl_driver_open_window (NULL);
  g_autofree char *path = get_plan_path ();
  bool has_waited = false;

  tl_window_open (window, path);
  g_assert_true (tl_document_set (tl_window_get_document (window), "name", "Typed", NULL));
  g_timeout_add (1000, set_flag, &has_waited);
  while (!has_waited)
    g_main_context_iteration (NULL, TRUE);
  return window;
}

static void
survive (bool dies_saving)
{
  TlApplication *application = TL_APPLICATION (g_application_get_default ());

  if (g_test_subprocess ())
    {
      TlWindow *window = open_and_edit ();

      /* The system kills a program that writes past this. */
      if (dies_saving && setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100, 100 }) == 0)
        tl_window_save (window, false);
      (void)raise (SIGKILL);
    }
  save_named ("Saved");
  g_test_trap_subprocess (NULL, 0, 0);
  g_test_trap_assert_failed ();
  assert_file_is_named ("Saved");
  g_assert_cmpuint (tl_application_restore_drafts (application), ==, 1);
  g_assert_cmpuint (tl_application_restore_drafts (application), ==, 0);

  TlWindow *window = gtk_application_get_windows (GTK_APPLICATION (application))->data;

  g_assert_true (tl_document_is_modified (tl_window_get_document (window)));
  tl_driver_act (window, "save", NULL);
  assert_file_is_named ("Typed");
  tl_driver_close_window (window);
  g_assert_cmpuint (tl_application_restore_drafts (application), ==, 0);
}

static void
test_killed_while_editing (void)
{
  survive (false);
}

static void
test_killed_while_saving (void)
{
  survive (true);
}

static void
test_changed_on_disk (void)
{
  save_named ("Saved");

  TlWindow *window = open_and_edit ();

  save_named ("Theirs");
  tl_driver_act (window, "save", NULL);
  assert_file_is_named ("Theirs");
  tl_driver_answer (window, "overwrite");
  assert_file_is_named ("Typed");
  tl_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  tl_driver_init (&argc, &argv);
  g_test_add_func ("/drafts/killed-while-editing", test_killed_while_editing);
  g_test_add_func ("/drafts/killed-while-saving", test_killed_while_saving);
  g_test_add_func ("/drafts/changed-on-disk", test_changed_on_disk);
  return tl_driver_run ();
}
