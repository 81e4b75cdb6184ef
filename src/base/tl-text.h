/* Finding words in a text, and making one fit to show. */
#pragma once

#include "base/tl-base.h"

/* Whether one of the space-separated @words, in lower case, starts a word of @text; or is one. */
bool tl_text_has_stem (const char *text, const char *words);
bool tl_text_has_word (const char *text, const char *words);

/* @text on one line and without control characters, for a terminal or a label. */
char *tl_text_one_line (const char *text);

/* The same, cut to @most characters with an ellipsis. */
char *tl_text_shorten (const char *text, int most);
