/* The open plan. Every edit passes through here: it keeps the old plan for undo, evaluates the new
 * one and emits "changed". It does so again as a coarse and then a fine simulation come in. */
#pragma once

#include <glib-object.h>

#include "analysis/tl-estimate.h"
#include "plan/tl-key.h"

#define TL_TYPE_DOCUMENT (tl_document_get_type ())
G_DECLARE_FINAL_TYPE (TlDocument, tl_document, TL, DOCUMENT, GObject)

TlDocument *tl_document_new (void);

/* Starts afresh on @plan. @path is NULL for a plan that has no file yet. */
void tl_document_replace (TlDocument *self, const TlPlan *plan, const char *path);
/* The same for unsaved work, begun when the file had @disk_sum. */
void tl_document_restore (TlDocument *self, const TlPlan *plan, const char *path,
                          const char *disk_sum);
bool tl_document_save (TlDocument *self, const char *path, GError **error);

const TlPlan *tl_document_get_plan (TlDocument *self); /* NULL before the first */
const TlCatalogue *tl_document_get_catalogue (TlDocument *self);
void tl_document_reload_catalogue (TlDocument *self); /* after the personal one has changed */
const char *tl_document_get_path (TlDocument *self);
bool tl_document_is_modified (TlDocument *self);
/* The file's checksum when it was opened or last saved, and whether it now has another. */
const char *tl_document_get_disk_sum (TlDocument *self);
bool tl_document_has_changed_on_disk (TlDocument *self);

/* The newest estimate. While the document is busy it is that of an earlier plan, or NULL. */
const TlEstimate *tl_document_get_estimate (TlDocument *self);
GPtrArray *tl_document_get_warnings (TlDocument *self); /* of that estimate */
bool tl_document_is_busy (TlDocument *self);
/* The same, but NULL unless it is of the present plan. */
const TlEstimate *tl_document_get_fresh_estimate (TlDocument *self);

/* Stopping a search for a best count leaves the best so far, with a warning. */
bool tl_document_is_searching (TlDocument *self);
void tl_document_stop_search (TlDocument *self);

/* Makes @draft, an edited copy, the plan, as one step to undo. If it fails its check, nothing
 * changes. */
bool tl_document_commit (TlDocument *self, TlPlan *draft, GError **error);

/* In the keys below, "*" stands for the selected item of its list. */
bool tl_document_set (TlDocument *self, const char *key, const char *text, GError **error);
/* For each keystroke in one input. Every text is tried on the plan as it was before the first, so
 * half-typed values leave no trace, a refused one brings that plan back, and all is one step. */
bool tl_document_type (TlDocument *self, const char *key, const char *text, GError **error);
void tl_document_end_typing (TlDocument *self);
void tl_document_overrule_typing (TlDocument *self); /* every input shows the plan's value again */
bool tl_document_find (TlDocument *self, const char *key, TlSlot *slot);
char *tl_document_expand_key (TlDocument *self, const char *key);

guint tl_document_get_selection (TlDocument *self, const char *list);
void tl_document_select (TlDocument *self, const char *list, guint index);

/* Changes when the plan is undone, redone or replaced, which overrules whatever is being typed. */
guint tl_document_get_era (TlDocument *self);

bool tl_document_can_undo (TlDocument *self);
bool tl_document_can_redo (TlDocument *self);
void tl_document_undo (TlDocument *self);
void tl_document_redo (TlDocument *self);
