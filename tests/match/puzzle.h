/* Small matching requests made by hand, and a check of a plan that shares no code with the matcher. */
#pragma once

#include "match/match.h"

enum { PUZZLE_STEPS = 3, PUZZLE_VARIANTS = 3 };

typedef struct {
  MosaicMatchRequest request; /* its variety may be changed freely */
  MosaicJob jobs[PUZZLE_STEPS];
  int cell_count;
  GRand *random;
  GPtrArray *memory;
} Puzzle;

Puzzle *puzzle_new(guint32 seed, int photos, int variants);
void puzzle_free(Puzzle *puzzle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Puzzle, puzzle_free)

/* Adds a size step that has a cell at about `share` of its positions. */
void puzzle_add_step(Puzzle *puzzle, int columns, int rows, double share);

/* One full step. */
Puzzle *puzzle_of_grid(int photos, int columns, int rows);

/* Zeros that last as long as the puzzle. */
gpointer puzzle_allocate(Puzzle *puzzle, gsize count, gsize size);

gboolean puzzle_check(const Puzzle *puzzle, GError **error);

/* On the CPU backend. It fails the test unless the plan keeps every guarantee and has the right costs. */
MosaicPlan *puzzle_solve(const Puzzle *puzzle);

/* Whether photos for the first `count` cells break no guarantee, and with all cells, whether they meet every one. */
gboolean puzzle_allows(const Puzzle *puzzle, const int *photos, int count);

gint64 plan_total(const MosaicPlan *plan);
