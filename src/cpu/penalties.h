/* Each photo's penalty at one cell, kept up to date by sliding the rules' windows over the grid. */
#pragma once

#include "match/rules.h"

#include <stdatomic.h>

/* What has been decided. One thread writes it while the others read. */
typedef struct {
  const MosaicJob *job;
  const MosaicRules *rules;
  int rows;                 /* the cells of a row have the same top */
  int *row_starts, *row_of; /* each row's first cell, and one more; each cell's row */
  int *chosen, *pinned;     /* by cell: a group, or −1 */
  atomic_int *uses;         /* by photo */
  atomic_int decided_count; /* `chosen` is valid below it */
} Ledger;

void mosaic_ledger_init(Ledger *ledger, const MosaicJob *job, const MosaicRules *rules);
void mosaic_ledger_clear(Ledger *ledger);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ledger, mosaic_ledger_clear)

/* Enters the next cell's tile, which may be MOSAIC_NO_TILE. */
void mosaic_ledger_enter(Ledger *ledger, int tile);

/* Whether the cells from `since` on may have raised a photo's penalty. */
gboolean mosaic_ledger_touches(const Ledger *ledger, int since, int photo);

/* The cells from `from` to before `to`. */
typedef struct {
  int from, to;
} Span;

typedef struct {
  int range;
  int *counts; /* by group; NULL for a rule that is off */
  int top, bottom;
  Span *in_range, *counted; /* by row */
} Window;

/* One thread's view. */
typedef struct {
  const Ledger *ledger;
  Window repeats, too_near, pins_too_near;
} Penalties;

void mosaic_penalties_init(Penalties *penalties, const Ledger *ledger);
void mosaic_penalties_clear(Penalties *penalties);

/* Moves to a cell, and returns how many decisions it knows of. Until that is all the earlier ones, a penalty may still
 * rise, but never fall. */
int mosaic_penalties_move(Penalties *penalties, int cell);

static inline gint64 mosaic_repeat_penalty(const Penalties *penalties, int photo) {
  const MosaicRules *rules = penalties->ledger->rules;
  return penalties->repeats.counts
             ? rules->repeat_addition * penalties->repeats.counts[mosaic_rules_group(rules, photo)]
             : 0;
}

static inline gint64 mosaic_penalty(const Penalties *penalties, int photo) {
  const Ledger *ledger = penalties->ledger;
  const MosaicRules *rules = ledger->rules;
  int group = mosaic_rules_group(rules, photo);
  if ((penalties->too_near.counts && penalties->too_near.counts[group]) ||
      (penalties->pins_too_near.counts && penalties->pins_too_near.counts[group]) ||
      (rules->uses_left && atomic_load_explicit(&ledger->uses[photo], memory_order_relaxed) >= rules->uses_left[photo]))
    return MOSAIC_FORBIDDEN;
  return mosaic_repeat_penalty(penalties, photo);
}
