/* Unsaved work is kept in the user's state folder, and comes back after a crash. */
#pragma once

#include "app/document/tl-document.h"

typedef struct TlDraft TlDraft;

/* Opens an empty document, and keeps its plan whenever that has changes. */
TlDraft *tl_draft_new (TlCatalogueStore *store);
TlDocument *tl_draft_get_document (const TlDraft *draft);
/* Deletes what was kept, and frees the draft. */
void tl_draft_discard (TlDraft *draft);

/* Every TlDraft that no running program owns, with its document restored. */
GPtrArray *tl_draft_recover_all (TlCatalogueStore *store);
