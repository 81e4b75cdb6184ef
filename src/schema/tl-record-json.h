/* Any record to and from JSON, by its schema. */
#pragma once

#include "base/tl-json.h"
#include "schema/tl-field.h"

/* Reads into an initialised record. An error starts with the key, below @path (which may be ""). */
bool tl_record_read (void *record, JsonNode *node, const char *path, const char *currency,
                     GError **error);

/* Replaces one field. @path is the field's own. */
bool tl_field_read (const TlField *field, void *record, JsonNode *node, const char *path,
                    const char *currency, GError **error);

/* Adds the members that differ from their defaults, and the unknown ones, to an open object. */
void tl_record_write (const void *record, JsonBuilder *builder);

/* A data file that is compiled in. The others read it, or its list at @key, on first use, and keep
 * it in *@once. */
void *tl_builtin_read (const TlSchema *schema, const char *name);
const void *tl_builtin_record (void **once, const TlSchema *schema, const char *name);
const GPtrArray *tl_builtin_list (void **once, const TlSchema *schema, const char *name,
                                  const char *key);
GBytes *tl_builtin_data (const char *name);

char *tl_key_join (const char *path, const char *key);
