#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/tl-file.h"
#include "tl-test.h"

#define NOBODY 65534

static bool
fill_the_disk (void)
{
  return signal (SIGXFSZ, SIG_IGN) != SIG_ERR
         && setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100, 100 }) == 0;
}

/* Permissions do not bind root. */
static bool
become_a_user (void)
{
  return geteuid () != 0 || setuid (NOBODY) == 0;
}

/* Saves over an old file in a child process, since what @hinder does cannot be undone. */
static void
assert_save_fails_cleanly (bool (*hinder) (void), int folder_mode, int file_mode)
{
  enum
  {
    REFUSED,
    NOT_REFUSED,
    NOT_HINDERED
  };
  g_autoptr (TlPlan) plan = tl_test_plan ("name=New");
  g_autofree char *path = tl_test_file ("plan.json", "old");
  const char *folder = tl_test_folder ();
  int status;

  g_assert_cmpint (g_chmod (path, file_mode), ==, 0);
  g_assert_cmpint (g_chmod (folder, folder_mode), ==, 0);

  const pid_t child = fork ();

  if (child == 0)
    {
      GError *error = NULL;

      if (chdir (folder) != 0 || !hinder ())
        _exit (NOT_HINDERED);
      _exit (!tl_plan_save (plan, "plan.json", &error)
                     && g_str_has_prefix (error->message, "plan.json: The file cannot be written")
                 ? REFUSED
                 : NOT_REFUSED);
    }
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_cmpint (g_chmod (folder, 0700), ==, 0);
  g_assert_true (WIFEXITED (status));
  if (WEXITSTATUS (status) == NOT_HINDERED)
    {
      g_test_skip ("This process may not change its user or its limits");
      return;
    }
  g_assert_cmpint (WEXITSTATUS (status), ==, REFUSED);
  assert_text (tl_test_read (path), "old");

  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  g_assert_cmpstr (g_dir_read_name (listing), ==, "plan.json");
  g_assert_null (g_dir_read_name (listing));
}

static void
test_full_disk (void)
{
  assert_save_fails_cleanly (fill_the_disk, 0777, 0666);
}

static void
test_unwritable_folder (void)
{
  assert_save_fails_cleanly (become_a_user, 0555, 0666);
}

static void
test_read_only_file (void)
{
  assert_save_fails_cleanly (become_a_user, 0777, 0444);
}

static void
test_keeps_links_and_permissions (void)
{
  g_autofree char *path = tl_test_file ("real", "old"), *link_path = tl_test_file ("link", NULL);
  g_autoptr (GBytes) contents = g_bytes_new_static ("new", 3);
  GStatBuf status;

  g_assert_cmpint (g_chmod (path, 0640), ==, 0);
  g_assert_cmpint (symlink (path, link_path), ==, 0);
  g_assert_true (tl_file_write (link_path, contents, NULL));
  g_assert_true (g_file_test (link_path, G_FILE_TEST_IS_SYMLINK));
  assert_text (tl_test_read (path), "new");
  g_assert_cmpint (g_stat (path, &status), ==, 0);
  g_assert_cmpint (status.st_mode & 0777, ==, 0640);
  g_assert_false (tl_file_write (tl_test_folder (), contents, NULL));
}

static void
test_size_limit (void)
{
  g_autofree char *path = tl_test_file ("large.json", "");
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (truncate (path, 16000000), ==, 0);

  g_autoptr (GBytes) largest = tl_file_read (path, NULL);

  g_assert_cmpuint (g_bytes_get_size (largest), ==, 16000000);
  g_assert_cmpint (truncate (path, 16000001), ==, 0);
  g_assert_null (tl_plan_load (path, tl_catalogue_get_builtin (), &error));
  assert_refused (error, "large.json: The file is larger than the limit of 16 MB");
}

int
main (int argc, char **argv)
{
  tl_test_init (&argc, &argv);
  g_test_add_func ("/file/full-disk", test_full_disk);
  g_test_add_func ("/file/unwritable-folder", test_unwritable_folder);
  g_test_add_func ("/file/read-only-file", test_read_only_file);
  g_test_add_func ("/file/keeps-links-and-permissions", test_keeps_links_and_permissions);
  g_test_add_func ("/file/size-limit", test_size_limit);
  return g_test_run ();
}
