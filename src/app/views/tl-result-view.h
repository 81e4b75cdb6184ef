/* A few sentences, a table or a paper about the estimate, named by its key. It hides while there
 * are no words or no rows. With "is-narrow", words ask for no width. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_RESULT_VIEW (tl_result_view_get_type ())
G_DECLARE_FINAL_TYPE (TlResultView, tl_result_view, TL, RESULT_VIEW, AdwBin)
