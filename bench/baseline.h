/* What a plan and its time are measured against. Both are too slow for whole jobs, so they take an even sample of the
 * cells, with the penalties that the plan's earlier cells give, for about `seconds`. */
#pragma once

#include "match/backend.h"

/* The seconds that the textbook matcher would take for all cells: one thread, doubles and libm, leaving a tile once it
 * cannot win. */
double baseline_textbook_seconds(const MosaicJob *job, const MosaicRules *rules, const MosaicChoice *plan,
                                 double seconds);

/* Decides cells again on the reference backend. Returns how many, or −1 if one came out differently. */
int baseline_check(const MosaicJob *job, const MosaicRules *rules, const MosaicChoice *plan, double seconds);
