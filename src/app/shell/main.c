#include <signal.h>

#include "app/shell/tl-application.h"
#include "base/tl-base.h"

int
main (int argc, char **argv)
{
  tl_init ();
  (void)signal (SIGXFSZ, SIG_IGN); /* a file-size limit is then a failed save like any other */
  g_set_application_name ("Trainledger");

  g_autoptr (GApplication) application = tl_application_new (G_APPLICATION_DEFAULT_FLAGS);
  return g_application_run (application, argc, argv);
}
