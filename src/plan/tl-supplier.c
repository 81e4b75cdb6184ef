#include "plan/tl-supplier.h"

const TlReservation *
tl_cloud_find_term (const TlCloud *cloud, int months)
{
  const TlReservation *found = NULL;

  TL_FOR_EACH_ITEM (const TlReservation, term, cloud->reservations)
    if (!isnan (term->per_gpu_hour) && (months == 0 || term->months == months)
        && (found == NULL || term->months < found->months))
      found = term;
  return found;
}
