#include "match/pattern.h"

enum { MOST_TRIED = 2000 };

typedef struct {
  MosaicPattern *pattern;
  int lines, line_length;
  int along, across; /* how many cells of a line, and how many lines, are all near each other */
} Lines;

static gboolean keeps_distance(const Lines *lines) {
  const int *starts = lines->pattern->starts;
  for (int line = 1; line < lines->lines; line++)
    for (int other = MAX(line - lines->across + 1, 0); other < line; other++) {
      int apart = ABS(starts[line] - starts[other]);
      if (MIN(apart, lines->pattern->length - apart) < lines->along)
        return FALSE;
    }
  return TRUE;
}

static void set_stride(const Lines *lines, int stride) {
  for (int line = 0; line < lines->lines; line++)
    lines->pattern->starts[line] = (int)((gint64)line * stride % lines->pattern->length);
}

/* Deals the evenly spread starts to the lines, `stride` at a time. One that is taken gives way to the next. */
static void deal_even_starts(const Lines *lines, int stride, int way) {
  for (int line = 0, place = 0, first = 0; line < lines->lines; line++) {
    lines->pattern->starts[line] = (int)((gint64)place * lines->pattern->length / lines->lines);
    place = (place + stride) % lines->lines;
    if (place == first)
      place = first = (first + way + lines->lines) % lines->lines;
  }
}

static gboolean find_even_starts(const Lines *lines) {
  for (int stride = 1; stride <= MIN(lines->lines, MOST_TRIED); stride++)
    for (int way = -1; way <= 1; way += 2) {
      deal_even_starts(lines, stride, way);
      if (keeps_distance(lines))
        return TRUE;
    }
  return FALSE;
}

/* The sum of the squares of how often each number is used, beyond the whole rounds of each line. */
static gint64 unevenness(const Lines *lines) {
  int length = lines->pattern->length, rest = lines->line_length % length, uses = 0;
  g_autofree int *changes = g_new0(int, length);
  for (int line = 0; line < lines->lines; line++) {
    int start = lines->pattern->starts[line];
    changes[start]++;
    changes[(start + rest) % length]--;
    uses += start + rest >= length;
  }
  gint64 sum = 0;
  for (int number = 0; number < length; number++) {
    uses += changes[number];
    sum += (gint64)uses * uses;
  }
  return sum;
}

static gboolean find_evenest_stride(const Lines *lines) {
  int best = 0;
  gint64 least = G_MAXINT64;
  for (int stride = lines->along; stride <= MIN(lines->pattern->length / 2, lines->along + MOST_TRIED); stride++) {
    set_stride(lines, stride);
    gint64 own = keeps_distance(lines) ? unevenness(lines) : G_MAXINT64;
    if (own < least) {
      least = own;
      best = stride;
    }
  }
  set_stride(lines, best);
  return best > 0;
}

gboolean mosaic_pattern_find(MosaicPattern *pattern, const MosaicBoard *board, const MosaicBoardClass *cell_class,
                             MosaicPatternKind kind) {
  gboolean by_columns = kind % 2;
  int side = board->variety.min_distance + 1;
  Lines lines = {pattern, by_columns ? cell_class->columns : cell_class->rows,
                 by_columns ? cell_class->rows : cell_class->columns, 0, 0};
  lines.along = MIN(side, lines.line_length);
  lines.across = MIN(side, lines.lines);
  *pattern = (MosaicPattern){by_columns, board->group_count, g_new(int, lines.lines)};
  if (cell_class->count == 0)
    return TRUE;

  int longest = MAX(lines.along, (board->group_count - lines.along) / MAX(lines.across - 1, 1));
  switch (kind - by_columns) {
  case MOSAIC_PATTERN_EVEN_STARTS:
    return find_even_starts(&lines);
  case MOSAIC_PATTERN_EVENEST_STRIDE:
    return find_evenest_stride(&lines);
  case MOSAIC_PATTERN_SHORTEST_STRIDE:
    set_stride(&lines, lines.along);
    return TRUE;
  default:
    set_stride(&lines, longest);
    return TRUE;
  }
}

void mosaic_pattern_clear(MosaicPattern *pattern) {
  g_free(pattern->starts);
}

int mosaic_pattern_number(const MosaicPattern *pattern, const MosaicBoardClass *cell_class, int index) {
  MosaicBin bin = mosaic_board_bin(cell_class, index);
  int number = pattern->by_columns ? pattern->starts[bin.col] + bin.row : pattern->starts[bin.row] + bin.col;
  return number % pattern->length;
}
