/* The exact solution of the assignment problem, on a full matrix: the yardstick for --use-all. */
#pragma once

#include "match/job.h"

/* The lowest total cost of the job's cells when each photo fills from `least` to `most` of them. */
gint64 optimum_total(const MosaicJob *job, int least, int most);
