/* Counts a model's parameters from its Hugging Face config.json. */
#pragma once

#include "base/tl-json.h"
#include "catalogue/tl-models.h"

bool tl_is_model_config (JsonNode *root);

/* Fills in an initialised @model, all but its name. An architecture that is not known is counted as
 * Llama's and marked approximate if it has the same keys, and is refused otherwise. */
bool tl_model_config_read (JsonNode *root, TlModel *model, GError **error);
