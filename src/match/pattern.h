/* Numbers a class's cells so that those with one number are never near. With hardly more groups than the distance
 * needs, only such patterns fit, and no search would find them. */
#pragma once

#include "match/board.h"

/* Each line of cells counts on from its own start, and round again after `length`, the number of groups. */
typedef struct {
  gboolean by_columns;
  int length;
  int *starts; /* by line */
} MosaicPattern;

/* How the starts are chosen. Each way comes twice: for rows, and then for columns. */
typedef enum {
  MOSAIC_PATTERN_EVEN_STARTS = 0,    /* spread evenly over the numbers, which are then all used equally often */
  MOSAIC_PATTERN_EVENEST_STRIDE = 2, /* a fixed stride apart */
  MOSAIC_PATTERN_SHORTEST_STRIDE = 4,
  MOSAIC_PATTERN_LONGEST_STRIDE = 6,
  MOSAIC_PATTERN_KINDS = 8,
} MosaicPatternKind;

/* Fills a zeroed pattern. FALSE if there is none of this kind. */
gboolean mosaic_pattern_find(MosaicPattern *pattern, const MosaicBoard *board, const MosaicBoardClass *cell_class,
                             MosaicPatternKind kind);
void mosaic_pattern_clear(MosaicPattern *pattern);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MosaicPattern, mosaic_pattern_clear)

int mosaic_pattern_number(const MosaicPattern *pattern, const MosaicBoardClass *cell_class, int index);
