#include "catalogue/tl-models.h"

#include "base/tl-format.h"
#include "schema/tl-record-json.h"

#define COUNT(member) TL_WHOLE (TlModel, member), .presence = TL_OPTIONAL, .min = 1, .max = 1e8

/* clang-format off */
static const TlField model_fields[] = {
  { TL_TEXT (TlModel, name) },
  { TL_REAL (TlModel, parameters), .presence = TL_OPTIONAL, .min = 1, .max = 1e14 },
  { TL_REAL (TlModel, active_parameters), .presence = TL_OPTIONAL, .min = 1, .max = 1e14 },
  { COUNT (layers) }, { COUNT (hidden_size) }, { COUNT (attention_heads) }, { COUNT (vocabulary) },
  { COUNT (longest_sequence) },
  { TL_FLAG (TlModel, fixed_sequence) },
  { TL_TEXT (TlModel, source) },
  { TL_TEXT (TlModel, as_of) },
  { TL_FLAG (TlModel, approximate), .always_saved = true },
  { 0 },
};
const TlSchema tl_model_schema = { .size = sizeof (TlModel), .fields = model_fields };

/* clang-format on */

const GPtrArray *
tl_models_get (void)
{
  static void *list;

  return tl_builtin_list (&list, &tl_model_schema, "models.json", "models");
}

char *
tl_model_describe (const TlModel *model)
{
  g_autoptr (TlScratch) parts = tl_scratch_new ();
  g_autoptr (TlScratch) s = tl_scratch_new ();

  tl_keep (parts,
           g_strdup_printf (model->approximate ? _ ("roughly %s parameters") : _ ("%s parameters"),
                            tl_keep (s, tl_format_short (model->parameters, 3))));
  if (model->active_parameters < model->parameters)
    tl_keep (parts, g_strdup_printf (_ ("%s active"),
                                     tl_keep (s, tl_format_short (model->active_parameters, 3))));
  tl_keep (parts,
           g_strdup_printf (ngettext ("%d layer", "%d layers", model->layers), model->layers));
  tl_keep (parts, g_strdup_printf (_ ("hidden size %s"),
                                   tl_keep (s, tl_format_fixed (model->hidden_size, 0))));
  return tl_scratch_join (parts, " · ");
}
