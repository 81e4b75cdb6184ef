/* Seeded draws that are the same on every machine and thread. GRand is as sound, but seeding it
 * takes longer than a whole trial. The generator is SplitMix64. */
#pragma once

#include "base/tl-base.h"

#define TL_NORMAL_P90 1.2815515655446004

typedef struct
{
  guint64 state;
} TlRandom;

static inline guint64
tl_random_next (TlRandom *random)
{
  guint64 bits = random->state += 0x9e3779b97f4a7c15;

  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/* Stream number @index of @parent, which is left as it is. */
static inline TlRandom
tl_random_branch (TlRandom parent, guint64 index)
{
  TlRandom child = { tl_random_next (&parent) ^ index };

  return (TlRandom){ tl_random_next (&child) };
}

/* Between 0 and 1, and neither. */
static inline double
tl_random_uniform (TlRandom *random)
{
  return ((double)(tl_random_next (random) >> 12) + 0.5) * 0x1p-52;
}

/* With a mean of 1. */
static inline double
tl_random_exponential (TlRandom *random)
{
  return -log (tl_random_uniform (random));
}

static inline double
tl_random_normal (TlRandom *random)
{
  const double radius = sqrt (2 * tl_random_exponential (random));

  return radius * cos (2 * G_PI * tl_random_uniform (random));
}
