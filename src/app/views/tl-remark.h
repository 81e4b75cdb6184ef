/* A few sentences about the estimate, named by its key. It hides while there are none. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_REMARK (tl_remark_get_type ())
G_DECLARE_FINAL_TYPE (TlRemark, tl_remark, TL, REMARK, AdwBin)
