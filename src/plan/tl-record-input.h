/* Edits to one number of a record that take its source and its range along. */
#pragma once

#include "schema/tl-field.h"

/* It stays within its limits, and an empty one stays empty. */
void tl_record_scale (void *record, const char *key, double factor);

/* Copies it @from another record of the same kind into one where it has no range yet. */
void tl_record_take_input (void *record, const void *from, const char *key);
