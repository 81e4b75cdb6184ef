/* The output of "sacct --parsable2": GPU-hours by day, and the GPUs in use over time. */
#include "base/tl-statistics.h"
#include "import/tl-reader.h"

#define LONGEST_JOB_HOURS (2 * TL_HOURS_PER_YEAR)

enum
{
  JOB,
  RESOURCES,
  ELAPSED,
  START,
  SUBMIT,
  END,
  SECONDS
};

typedef struct
{
  GHashTable *seen; /* hashes of a job's id and start */
  bool lacks_starts;
} State;

static void
begin (TlReading *reading)
{
  ((State *)reading->state)->seen = g_hash_table_new (NULL, NULL);
}

/* [D-]HH:MM:SS or MM:SS, in hours; else NAN. */
static double
read_duration (const char *text)
{
  const char *dash = strchr (text, '-');
  g_auto (GStrv) parts = g_strsplit_set (text, "-:", -1);
  const guint count = g_strv_length (parts);
  static const double units[] = { 1.0 / 3600, 1.0 / 60, 1, TL_HOURS_PER_DAY };
  double hours = 0;

  if (dash != NULL ? count != 4 : count < 2 || count > 3)
    return NAN;
  for (guint i = 0; i < count; i++)
    {
      char *end;

      hours += g_ascii_strtod (parts[i], &end) * units[count - 1 - i];
      if (!g_ascii_isdigit (parts[i][0]) || *end != '\0')
        return NAN;
    }
  return hours;
}

/* "gres/gpu=2" is the total. Without it, the types such as "gres/gpu:a100=2" are added up. */
static double
count_gpus (const char *resources)
{
  g_auto (GStrv) items = g_strsplit (resources, ",", -1);
  double typed = 0;

  for (char **item = items; *item != NULL; item++)
    {
      const char *name =
          g_strstrip (*item) + (g_ascii_strncasecmp (*item, "gres/", 5) == 0 ? 5 : 0);

      if (g_ascii_strncasecmp (name, "gpu", 3) != 0 || (name[3] != '=' && name[3] != ':'))
        continue;

      const char *figure = strrchr (name, strchr (name, '=') != NULL ? '=' : ':') + 1;
      const double count = *figure != '\0' && figure[strspn (figure, G_CSET_DIGITS)] == '\0'
                               ? g_ascii_strtod (figure, NULL)
                               : NAN;

      if (name[3] == '=')
        return count;
      typed += count;
    }
  return typed;
}

/* In hours since day 0, or NAN. */
static double
read_moment (TlReading *reading, const char *text)
{
  double hour;
  const TlDate date = tl_cell_read_date (text, &reading->habits, &hour);

  return date != TL_NO_DATE ? date * TL_HOURS_PER_DAY + hour : NAN;
}

static void
add_job (TlImport *import, double start, double hours, double gpus)
{
  import->rows++;
  g_array_append_vals (import->demand,
                       (TlDemandStep[]){ { start, gpus }, { start + hours, -gpus } }, 2);
  for (TlDate day = (TlDate)(start / TL_HOURS_PER_DAY); day * TL_HOURS_PER_DAY < start + hours;
       day++)
    tl_days_get (import->days, day)->gpu_hours +=
        gpus
        * (fmin (start + hours, (day + 1) * TL_HOURS_PER_DAY)
           - fmax (start, day * TL_HOURS_PER_DAY));
}

static bool
is_new (State *state, const TlRow *row)
{
  guint64 hash = 0xcbf29ce484222325; /* FNV-1a */

  for (const char *const *cell =
           (const char *[]){ row->cells[JOB], "|", row->cells[START], row->cells[SUBMIT], NULL };
       *cell != NULL; cell++)
    for (const char *at = *cell; *at != '\0'; at++)
      hash = (hash ^ (guchar)*at) * 0x100000001b3;
  return g_hash_table_add (state->seen, GSIZE_TO_POINTER (hash));
}

static void
take (TlReading *reading, const TlRow *row)
{
  State *state = reading->state;
  const char *const *cells = row->cells;
  const double gpus = count_gpus (cells[RESOURCES]), started = read_moment (reading, cells[START]),
               ended = read_moment (reading, cells[END]);
  const double hours = cells[ELAPSED][0] != '\0' ? read_duration (cells[ELAPSED])
                       : cells[SECONDS][0] != '\0'
                           ? tl_cell_read_number (cells[SECONDS], &reading->habits, NULL) / 3600
                           : ended - started;
  const double start = tl_or (started, tl_or (ended - hours, read_moment (reading, cells[SUBMIT])));

  if (row->filled == 1 || (row->says_total && !g_ascii_isdigit (cells[JOB][0])))
    tl_reading_skip (reading, row->line, _ ("A title or a note"));
  else if (strchr (cells[JOB], '.') != NULL)
    tl_reading_skip (reading, row->line, _ ("A step, which repeats its job"));
  else if (row->overflows)
    tl_reading_fault (
        reading, row->line,
        _ ("The row has more cells than headings. Leave JobName out of sacct’s format."));
  else if (gpus == 0 || hours == 0)
    tl_reading_skip (reading, row->line, hours == 0 ? _ ("The job never ran") : _ ("No GPU"));
  else if (!(gpus <= TL_MAX_GPUS))
    tl_reading_fault (reading, row->line,
                      _ ("The number of GPUs is not understood. Write it as gres/gpu=8."));
  else if (!(hours > 0 && hours <= LONGEST_JOB_HOURS))
    tl_reading_fault (reading, row->line,
                      _ ("The duration is missing or not understood. Add Elapsed to sacct’s "
                         "format, as in 1-02:30:00."));
  else if (isnan (start))
    tl_reading_fault (reading, row->line,
                      _ ("The start is missing or not understood. Add Start to sacct’s format."));
  else if (!is_new (state, row))
    tl_reading_skip (reading, row->line, _ ("The same job again"));
  else
    {
      state->lacks_starts |= isnan (started) && isnan (ended);
      add_job (reading->import, start, hours, gpus);
    }
}

/* Turns the changes into levels. Moments are to the second, so that one job may follow another. */
static void
end (TlReading *reading)
{
  GArray *demand = reading->import->demand;
  TlDemandStep *steps = (TlDemandStep *)demand->data;
  guint kept = 0;
  double level = 0;

  for (guint i = 0; i < demand->len; i++)
    steps[i].hours = round (steps[i].hours * 3600) / 3600;
  g_array_sort (demand, tl_compare_doubles); /* by their first member */
  for (guint i = 0; i < demand->len; i++)
    {
      level += steps[i].gpus;
      if (i + 1 == demand->len || steps[i + 1].hours > steps[i].hours)
        steps[kept++] = (TlDemandStep){ steps[i].hours, level };
    }
  g_array_set_size (demand, kept);
  if (((State *)reading->state)->lacks_starts)
    tl_import_add_note (reading->import, _ ("Jobs with no start are taken to begin when they were "
                                            "submitted, which can overstate the peak."));
  g_hash_table_unref (((State *)reading->state)->seen);
}

/* clang-format off */
const TlTableFormat tl_slurm_format = {
  TL_IMPORT_JOBS,
  {
    [JOB] = { "jobid jobidraw", true }, [RESOURCES] = { "alloctres allocgres reqtres", true },
    [ELAPSED] = { "elapsed" }, [START] = { "start" }, [SUBMIT] = { "submit" }, [END] = { "end" },
    [SECONDS] = { "elapsedraw" },
  },
  sizeof (State), begin, take, end,
};
/* clang-format on */
