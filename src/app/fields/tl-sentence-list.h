/* The selected strategy, a sentence to a row. They open to the inputs named "owned", "reserved",
 * "holding" and "rest". */
#pragma once

#include "app/fields/tl-fold-list.h"

#define TL_TYPE_SENTENCE_LIST (tl_sentence_list_get_type ())
G_DECLARE_FINAL_TYPE (TlSentenceList, tl_sentence_list, TL, SENTENCE_LIST, TlFoldList)
