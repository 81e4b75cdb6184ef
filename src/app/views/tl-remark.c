#include "app/views/tl-remark.h"
#include "advice/tl-chances.h"
#include "advice/tl-reversal.h"
#include "app/document/tl-derivation.h"

typedef struct
{
  const char *key;
  char *(*make) (const TlEstimate *estimate);
  TlSimulationUse use;
} Remark;

struct _TlRemark
{
  AdwBin parent_instance;
};

TL_DEFINE_VIEW (TlRemark, tl_remark, ADW_TYPE_BIN)

static char *
describe_baseline (const TlEstimate *estimate)
{
  return tl_baseline_describe (&estimate->plan->tracking.baseline, estimate->plan->currency);
}

static char *
describe_spot_limits (const TlEstimate *estimate)
{
  g_autofree char *price = tl_reversal_describe_spot_price (estimate),
                  *life = tl_reversal_describe_spot_life (estimate);

  return g_strstrip (g_strjoin (" ", price != NULL ? price : "", life, NULL));
}

/* clang-format off */
static const Remark remarks[] = {
  { "baseline", describe_baseline },
  { "reversal", tl_reversal_describe },
  { "spot-margin", tl_reversal_describe_spot_life },
  { "likely-range", tl_describe_likely_range, TL_NEEDS_SIMULATION },
  { "request", tl_describe_request, TL_NEEDS_SIMULATION },
  { "spot-limits", describe_spot_limits },
};
/* clang-format on */

/* Figures from the first few trials will still move, and are marked so. */
static void *
make_text (const TlEstimate *estimate, const void *subject)
{
  const Remark *remark = subject;
  const bool is_final =
      remark->use != TL_NEEDS_SIMULATION || tl_estimate_is_simulated (estimate, TL_FINE);
  g_autofree char *text = remark->make (estimate);

  return g_strconcat (text, is_final || text[0] == '\0' ? NULL : " …", NULL);
}

static void
show_text (void *self, void *text)
{
  /* In a narrow column it must not ask for width. */
  gtk_label_set_max_width_chars (GTK_LABEL (adw_bin_get_child (self)),
                                 gtk_widget_has_css_class (self, "narrow") ? 1 : -1);
  gtk_widget_set_visible (self, ((char *)text)[0] != '\0');
  tl_label_take_text (GTK_LABEL (adw_bin_get_child (self)), text);
}

static void
tl_remark_refresh (TlView *view, TlDocument *document)
{
  static const TlDerivationClass derivation = { make_text, g_free, show_text };

  for (guint i = 0; i < G_N_ELEMENTS (remarks); i++)
    if (g_str_equal (remarks[i].key, tl_view_get_key (view)))
      tl_derivation_update (view, &derivation, document, &remarks[i], remarks[i].use);
}

static void
tl_remark_class_init (TlRemarkClass *class)
{
  tl_view_class_add_key (class);
}

static void
tl_remark_init (TlRemark *self)
{
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE,
                                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
}
