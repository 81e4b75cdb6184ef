#include "plan/tl-record-input.h"

#include "plan/tl-range.h"

void
tl_record_scale (void *record, const char *key, double factor)
{
  const TlField *field = tl_record_find (record, key).field;
  const double value = tl_field_get_number (field, record) * factor;
  TlSource *source = tl_field_open_source (field, record);
  TlRange *range = tl_record_open_range (record, field);

  if (isnan (value))
    return;
  tl_field_put_number (field, record, CLAMP (value, field->min, field->max));
  if (source != NULL)
    source->value = tl_field_get_number (field, record);
  if (range != NULL)
    {
      range->low = CLAMP (range->low * factor, field->min, field->max);
      range->high = CLAMP (range->high * factor, field->min, field->max);
      range->around = CLAMP (range->around * factor, field->min, field->max);
    }
}

void
tl_record_take_input (void *record, const void *from, const char *key)
{
  const TlSlot slot = tl_record_find (from, key);
  const TlSource *source = tl_field_get_source (slot.field, from);
  const TlRange *range = tl_input_get_range (slot);

  if (tl_field_is_default (slot.field, from))
    tl_field_reset (slot.field, record);
  else
    tl_field_put_number (slot.field, record, tl_field_get_number (slot.field, from));
  if (source != NULL)
    tl_record_assign (tl_field_add_source (slot.field, record), source);
  if (range != NULL)
    g_ptr_array_add (((TlRecord *)record)->ranges, tl_record_copy (range));
}
