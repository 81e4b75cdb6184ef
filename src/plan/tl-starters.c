#include "plan/tl-starters.h"

#include "base/tl-format.h"
#include "plan/tl-field-text.h"
#include "plan/tl-plan-edit.h"

#define LOW_SALARY_USD 150000

/* clang-format off */
const TlStarter tl_starters[] = {
  { N_("Data licensing"), TL_COST_DATA, TL_PER_ONCE },
  { N_("Data cleaning"), TL_COST_DATA, TL_PER_ONCE },
  { N_("Annotation"), TL_COST_DATA, TL_PER_ONCE },
  { N_("Legal review"), TL_COST_LEGAL, TL_PER_ONCE },
  { N_("Researcher"), TL_COST_STAFF, TL_PER_YEAR, LOW_SALARY_USD },
  { N_("ML engineer"), TL_COST_STAFF, TL_PER_YEAR, LOW_SALARY_USD },
  { N_("Data engineer"), TL_COST_STAFF, TL_PER_YEAR, LOW_SALARY_USD },
  { N_("Infrastructure engineer"), TL_COST_STAFF, TL_PER_YEAR, LOW_SALARY_USD },
  { N_("Software licences"), TL_COST_SOFTWARE, TL_PER_MONTH },
  { N_("Orchestration"), TL_COST_SOFTWARE, TL_PER_MONTH },
  { N_("Experiment tracking"), TL_COST_SOFTWARE, TL_PER_MONTH },
  { N_("Monitoring"), TL_COST_SOFTWARE, TL_PER_MONTH },
  { 0 },
};
/* clang-format on */

guint
tl_plan_add_starter (TlPlan *plan, const TlStarter *starter)
{
  TlCost *cost = tl_record_new (&tl_cost_schema);

  cost->name = tl_list_make_name (plan->costs, _ (starter->name));
  cost->category = starter->category;
  cost->per = starter->per;
  cost->months.word = TL_UNTIL_RUNS_END;
  cost->amount = round (starter->amount_usd * tl_or (tl_plan_get_dollar (plan), 0));
  if (cost->amount > 0)
    {
      TlSource *source = tl_field_add_source (tl_schema_find (&tl_cost_schema, "amount"), cost);

      source->source = g_strdup (_ ("the low end of a rule of thumb for ML staff"));
      source->assumed = true;
    }
  g_ptr_array_add (plan->costs, cost);
  return plan->costs->len - 1;
}

char *
tl_cost_describe (const TlCost *cost, const char *currency)
{
  g_autoptr (TlScratch) parts = tl_scratch_new ();
  g_autofree char *amount = tl_format_money (cost->amount, currency);
  g_autofree char *quantity = tl_format_number (cost->quantity, 3);

  tl_keep (parts, tl_field_get_text (tl_schema_find (&tl_cost_schema, "category"), cost, currency));
  tl_keep (parts, cost->amount == 0     ? g_strdup (_ ("No amount yet"))
                  : cost->quantity == 1 ? g_strdup (amount)
                                        : g_strdup_printf ("%s × %s", quantity, amount));
  tl_keep (parts, tl_field_get_text (tl_schema_find (&tl_cost_schema, "per"), cost, currency));
  return tl_scratch_join (parts, " · ");
}
