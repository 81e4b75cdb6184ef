/* The clouds and systems of the plan. They open to the inputs named "cloud" and "system". */
#pragma once

#include "app/fields/tl-fold-list.h"

#define TL_TYPE_SUPPLIER_LIST (tl_supplier_list_get_type ())
G_DECLARE_FINAL_TYPE (TlSupplierList, tl_supplier_list, TL, SUPPLIER_LIST, TlFoldList)
