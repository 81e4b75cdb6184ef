/* The working behind a figure: steps, each a chain of operations that is read from left to right.
 * A step's value is the model's own. Tests work every chain out again, so the two cannot drift. */
#pragma once

#include "base/tl-base.h"

typedef enum
{
  TL_PLUS,
  TL_TIMES,
  TL_OVER
} TlOperator;

typedef struct
{
  TlOperator operation; /* the first operand's is ignored */
  double value;
  char *text;
} TlOperand;

typedef struct
{
  char *section, *label;
  GArray *operands; /* none where the value is not plain arithmetic */
  double value;
  char *result;
  char *note; /* a source or a method; may be NULL */
} TlStep;

typedef struct
{
  char *title;
  GPtrArray *steps;
  char *section; /* for the steps to come */
} TlExplanation;

/* All of these take their char * arguments. */
TlExplanation *tl_explanation_new (char *title);
void tl_explanation_free (TlExplanation *explanation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlExplanation, tl_explanation_free)

void tl_explanation_begin_section (TlExplanation *explanation, char *section);
TlStep *tl_explanation_add_step (TlExplanation *explanation, const char *label, double value,
                                 char *result);

/* Shown as "@number @words". After the first, an operand that changes nothing is left out. */
void tl_step_add (TlStep *step, TlOperator operation, double value, char *number,
                  const char *words);
/* The same for a plain number. */
void tl_step_add_number (TlStep *step, TlOperator operation, double value, const char *words);

char *tl_step_get_formula (const TlStep *step);
