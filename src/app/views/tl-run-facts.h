/* What follows from the selected run's inputs. Its key names the topic. */
#pragma once

#include "app/document/tl-view.h"

#define TL_TYPE_RUN_FACTS (tl_run_facts_get_type ())
G_DECLARE_FINAL_TYPE (TlRunFacts, tl_run_facts, TL, RUN_FACTS, GtkBox)
