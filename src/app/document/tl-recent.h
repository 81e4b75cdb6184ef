/* The plans that were last opened or saved, kept in the user's state folder. */
#pragma once

#include "base/tl-base.h"

/* Paths that still exist, the newest first. */
GStrv tl_recent_list (void);
void tl_recent_add (const char *path);
