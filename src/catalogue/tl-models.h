/* Models whose shape is known: the built-in list in data/models.json, or one that was imported. */
#pragma once

#include "schema/tl-field.h"

typedef struct
{
  TlRecord record;
  char *name;
  double parameters, active_parameters;
  int layers, hidden_size, attention_heads, vocabulary;
  int longest_sequence;
  bool fixed_sequence; /* as the patches of an image are */
  char *source, *as_of;
  bool approximate;
} TlModel;

extern const TlSchema tl_model_schema;

const GPtrArray *tl_models_get (void);

/* "8.03B parameters · 32 layers · hidden size 4,096" */
char *tl_model_describe (const TlModel *model);
