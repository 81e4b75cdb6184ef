#include "plan/tl-supplier.h"

const TlReservation *
tl_cloud_find_term (const TlCloud *cloud, int months)
{
  const TlReservation *found = NULL;

  for (guint i = 0; i < cloud->reservations->len; i++)
    {
      const TlReservation *term = cloud->reservations->pdata[i];

      if (!isnan (term->per_gpu_hour) && (months == 0 || term->months == months)
          && (found == NULL || term->months < found->months))
        found = term;
    }
  return found;
}
