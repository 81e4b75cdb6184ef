/* Recognises an outside file by its content. */
#pragma once

#include "plan/tl-models.h"

typedef enum
{
  TL_IMPORT_PLAN,
  TL_IMPORT_MODEL
} TlImportKind;

typedef struct
{
  TlImportKind kind; /* a plan is only recognised; it is opened, not imported */
  TlModel model;
} TlImport;

/* Errors start with the file's name. */
TlImport *tl_import_read (const char *path, GError **error);
void tl_import_free (TlImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlImport, tl_import_free)
