#pragma once

#include "report/tl-paper.h"

/* CommonMark with GitHub's tables. A chart gives its finding. All text stays text. */
char *tl_paper_to_markdown (const TlPaper *paper);
