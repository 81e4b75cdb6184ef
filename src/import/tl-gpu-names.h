/* From the names that price lists give to accelerators to those of the catalogue. */
#pragma once

#include "catalogue/tl-catalogue.h"

/* NULL if it is not known. @instance may tell PCIe from SXM, and @memory_gb, which may be NAN, one
 * size from another. A TPU's name gives its @chips, which is otherwise left alone. */
const TlAccelerator *tl_accelerator_named (const TlCatalogue *catalogue, const char *name,
                                           const char *instance, double memory_gb, double *chips);
