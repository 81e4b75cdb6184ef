#include "model/place/tl-pool.h"

/* @free nodes are there from @from until the next step. */
typedef struct
{
  double from, free;
} Step;

static Step *
step_at (const TlPool *pool, guint index)
{
  return &g_array_index (pool->steps, Step, index);
}

static guint
find_step (const TlPool *pool, double hours)
{
  guint low = pool->steps->len - 1, high = pool->steps->len;

  /* Most moments that are asked for lie near the end. */
  for (guint stride = 2; low > 0 && step_at (pool, low)->from > hours; stride *= 2)
    {
      high = low;
      low -= MIN (low, stride);
    }

  while (high - low > 1)
    {
      const guint middle = (low + high) / 2;

      if (step_at (pool, middle)->from <= hours)
        low = middle;
      else
        high = middle;
    }
  return low;
}

static guint
split_at (TlPool *pool, double hours)
{
  const guint index = find_step (pool, hours);
  const Step step = { hours, step_at (pool, index)->free };

  if (step_at (pool, index)->from == hours)
    return index;
  g_array_insert_val (pool->steps, index + 1, step);
  return index + 1;
}

static void
merge_at (TlPool *pool, guint index)
{
  if (index > 0 && index < pool->steps->len
      && step_at (pool, index - 1)->free == step_at (pool, index)->free)
    g_array_remove_index (pool->steps, index);
}

void
tl_pool_clear (TlPool *pool)
{
  g_clear_pointer (&pool->steps, g_array_unref);
}

bool
tl_pool_has_room (TlPool *pool, double free, double nodes)
{
  if (nodes <= free)
    return true;
  pool->shortfall = MIN (pool->shortfall, nodes - free);
  return false;
}

bool
tl_pool_find (TlPool *pool, double nodes, double hours, double latest, double *start)
{
  *start = MAX (*start, pool->opens);
  latest = MIN (latest, pool->closes - hours) + TL_INSTANT_HOURS;
  if (pool->steps != NULL)
    for (guint i = find_step (pool, *start);
         *start <= latest && i < pool->steps->len
         && (step_at (pool, i)->from <= *start
             || step_at (pool, i)->from < *start + hours - TL_INSTANT_HOURS);
         i++)
      {
        const Step *step = step_at (pool, i);
        const double next = i + 1 < pool->steps->len ? step[1].from : INFINITY;

        if (next - step->from > TL_INSTANT_HOURS && !tl_pool_has_room (pool, step->free, nodes))
          *start = next;
      }
  return *start <= latest && isfinite (*start);
}

void
tl_pool_take (TlPool *pool, double nodes, double from, double to)
{
  if (pool->steps == NULL)
    return;

  const guint first = split_at (pool, from),
              end = isfinite (to) ? split_at (pool, to) : pool->steps->len;

  for (guint i = first; i < end; i++)
    step_at (pool, i)->free -= nodes;
  merge_at (pool, end);
  merge_at (pool, first);
}

void
tl_pool_grow (TlPool *pool, double nodes, double from, double to)
{
  if (pool->nodes == 0)
    pool->steps = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Step)), 1);
  pool->nodes += nodes;
  pool->opens = MIN (pool->opens, from);
  pool->closes = MAX (pool->closes, to);
  if (isinf (nodes))
    tl_pool_clear (pool);
  tl_pool_take (pool, -nodes, from, to);
}
