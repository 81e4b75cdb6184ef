/* JSON text to and from json-glib's tree, without that library's traps. */
#pragma once

#include <json-glib/json-glib.h>

#include "base/tl-base.h"

#define TL_MAX_JSON_DEPTH 32

/* Parses one JSON value from UTF-8. It forgives comments and trailing commas, and reads Python's
 * NaN and Infinity as strings. An error names the line. @had_comments may be NULL. */
JsonNode *tl_json_parse (const char *text, bool *had_comments, GError **error);

/* Indented JSON in no locale, with the shortest numbers that read back, ending in a newline. */
char *tl_json_print (JsonNode *node);

bool tl_json_is_number (JsonNode *node);
bool tl_json_is_string (JsonNode *node);

/* A number, even in quotation marks. It is NAN for NULL and any other node. */
double tl_json_read_number (JsonNode *node);

/* Members of the object being built. NAN and NULL become null. */
void tl_json_add_number (JsonBuilder *builder, const char *key, double value);
void tl_json_add_string (JsonBuilder *builder, const char *key, const char *value);
void tl_json_add_flag (JsonBuilder *builder, const char *key, bool value);
void tl_json_begin_array (JsonBuilder *builder, const char *key);
void tl_json_begin_object (JsonBuilder *builder, const char *key);
