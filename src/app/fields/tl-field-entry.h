/* A typed input. The plan follows every keystroke; a bad value stays where it is, marked. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_FIELD_ENTRY (tl_field_entry_get_type ())
G_DECLARE_FINAL_TYPE (TlFieldEntry, tl_field_entry, TL, FIELD_ENTRY, GtkEntry)

/* Why the text is not accepted, or NULL. The signal "judged" tells when that changes. */
const char *tl_field_entry_get_problem (TlFieldEntry *self);

/* A test for tl_widget_find(). */
bool tl_field_entry_is_refused (GtkWidget *widget, const void *unused);
/* The same if it is in view, and nothing was changed since it left the document at @plan. */
bool tl_field_entry_is_last_refused (GtkWidget *widget, const void *plan);
