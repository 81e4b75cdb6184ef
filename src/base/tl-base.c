#include "base/tl-base.h"

#include <locale.h>
#include <malloc.h>

#include "config.h"

#define KEPT_BYTES (32 << 20)

G_DEFINE_QUARK (trainledger, tl_error)

bool
tl_fail (GError **error, TlError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (TL_ERROR, code, format, arguments));
  va_end (arguments);
  return false;
}

void
tl_init (void)
{
  /* With a locale that is not installed, still print UTF-8 rather than question marks. */
  if (setlocale (LC_ALL, "") == NULL || g_str_equal (setlocale (LC_CTYPE, NULL), "C"))
    setlocale (LC_CTYPE, "C.UTF-8");
  bindtextdomain (GETTEXT_PACKAGE, g_getenv ("TRAINLEDGER_LOCALEDIR") != NULL
                                       ? g_getenv ("TRAINLEDGER_LOCALEDIR")
                                       : LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
#ifdef M_TRIM_THRESHOLD
  /* Each estimate of a large plan frees and takes the same memory. Handing it back to the system in
   * between costs a third of the time in page faults. */
  mallopt (M_MMAP_THRESHOLD, KEPT_BYTES);
  mallopt (M_TRIM_THRESHOLD, 2 * KEPT_BYTES);
#endif
}
