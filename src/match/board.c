#include "match/board.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"

static MosaicFootprint box_round(const MosaicFootprint *footprints, int count) {
  int left = G_MAXINT, top = G_MAXINT, right = G_MININT, bottom = G_MININT;
  for (const MosaicFootprint *own = footprints; own < footprints + count; own++) {
    left = MIN(left, own->x);
    top = MIN(top, own->y);
    right = MAX(right, own->x + own->width);
    bottom = MAX(bottom, own->y + own->height);
  }
  return count > 0 ? (MosaicFootprint){left, top, right - left, bottom - top} : (MosaicFootprint){0, 0, 1, 1};
}

static void describe_classes(MosaicBoard *board, const MosaicJob *jobs) {
  for (int cell_class = 0; cell_class < board->class_count; cell_class++) {
    board->classes[cell_class] = (MosaicBoardClass){
        .cells = jobs[cell_class].cells, .first = board->cell_count, .count = jobs[cell_class].cell_count};
    board->cell_count += jobs[cell_class].cell_count;
  }
  board->place_count = board->cell_count + board->variety.outside_count;
  board->footprints = g_new(MosaicFootprint, board->place_count);
  for (int i = 0; i < board->variety.outside_count; i++)
    board->footprints[board->cell_count + i] = board->variety.outside[i];
  for (MosaicBoardClass *cell_class = board->classes; cell_class < board->classes + board->class_count; cell_class++)
    for (int i = 0; i < cell_class->count; i++)
      board->footprints[cell_class->first + i] = cell_class->cells[i].footprint;

  board->box = box_round(board->footprints, board->place_count);
  for (MosaicBoardClass *cell_class = board->classes; cell_class < board->classes + board->class_count; cell_class++) {
    if (cell_class->count == 0)
      continue;
    MosaicFootprint box = box_round(board->footprints + cell_class->first, cell_class->count),
                    size = cell_class->cells->footprint;
    cell_class->first_place = (MosaicFootprint){box.x, box.y, size.width, size.height};
    cell_class->columns = box.width / size.width;
    cell_class->rows = box.height / size.height;
    board->span = MAX(board->span, MAX(board->box.width / size.width, board->box.height / size.height));
  }
  for (int cell = 0; cell < board->place_count; cell++) {
    board->widest = MAX(board->widest, board->footprints[cell].width);
    board->tallest = MAX(board->tallest, board->footprints[cell].height);
  }
  board->span = MIN(board->span, G_MAXINT / 4 / MAX(MAX(board->widest, board->tallest), 1));
}

static void count_photos(MosaicBoard *board) {
  g_autofree gboolean *seen = g_new0(gboolean, board->variety.photos);
  for (int photo = 0; photo < board->variety.photos; photo++) {
    if (!mosaic_board_allows(board, photo))
      continue;
    board->photo_count++;
    board->group_count += !seen[mosaic_board_group(board, photo)];
    seen[mosaic_board_group(board, photo)] = TRUE;
  }
}

static void set_quota(MosaicBoard *board) {
  int limit = board->variety.max_uses, photos = MAX(board->photo_count, 1);
  board->most = limit > 0 ? MIN(limit, board->place_count) : board->place_count;
  board->spare_cells = board->place_count;
  for (int photo = 0; photo < board->variety.photos; photo++)
    board->spare_cells -= MAX(board->pinned_uses[photo], mosaic_board_allows(board, photo));
  board->least = board->variety.shows_all && board->spare_cells >= 0;
  if (!board->variety.use_all)
    return;
  int even_share = (board->place_count + photos - 1) / photos;
  board->least = limit > even_share ? 1 : MAX(board->place_count / photos, 1);
  if (limit == 0)
    board->most = even_share;
}

static gboolean place_pin(MosaicBoard *board, MosaicPin pin, GError **error) {
  g_return_val_if_fail(pin.cell >= 0 && pin.cell < board->place_count, FALSE);
  g_return_val_if_fail(pin.photo >= 0 && pin.photo < board->variety.photos, FALSE);
  MosaicCellId at = pin.name;
  if (!mosaic_board_allows(board, pin.photo))
    return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                       _("The photo pinned at %d,%d is also excluded. Remove its --pin or its --exclude."), at.col,
                       at.row);
  int *held = &board->pinned[pin.cell];
  if (*held != MOSAIC_NO_PHOTO && *held != pin.photo)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("Two photos are pinned at %d,%d. Remove one --pin."), at.col,
                       at.row);
  board->pinned_uses[pin.photo] += *held == MOSAIC_NO_PHOTO;
  *held = pin.photo;
  return TRUE;
}

MosaicBoard *mosaic_board_new(const MosaicVariety *variety, const MosaicJob *jobs, int job_count, GError **error) {
  g_autoptr(MosaicBoard) board = g_new0(MosaicBoard, 1);
  board->variety = *variety;
  board->class_count = job_count;
  board->classes = g_new(MosaicBoardClass, job_count);
  describe_classes(board, jobs);
  /* A longer reach means nothing more, and could overflow. */
  board->variety.min_distance = MIN(variety->min_distance, board->span);
  board->variety.repeat_range = MIN(variety->repeat_range, board->span);
  count_photos(board);

  board->pinned_uses = g_new0(int, variety->photos);
  board->pinned = g_new(int, board->place_count);
  for (int cell = 0; cell < board->place_count; cell++) {
    board->pinned[cell] = MOSAIC_NO_PHOTO;
    board->whole_count += mosaic_board_is_whole(board, cell);
  }
  for (int i = 0; i < variety->pin_count; i++)
    if (!place_pin(board, variety->pins[i], error))
      return NULL;
  set_quota(board);
  return g_steal_pointer(&board);
}

void mosaic_board_free(MosaicBoard *board) {
  g_free(board->footprints);
  g_free(board->classes);
  g_free(board->pinned);
  g_free(board->pinned_uses);
  g_free(board);
}

/* Slides a band of distance + 1 rows down the class, and a window of as many columns along the band. */
static int crowd_of_class(const MosaicBoardClass *cell_class, int distance) {
  g_autofree int *in_column = g_new0(int, cell_class->columns);
  int crowd = 0;
  for (int oldest = 0, next = 0; next < cell_class->count;) {
    int row = mosaic_board_bin(cell_class, next).row;
    for (; next < cell_class->count && mosaic_board_bin(cell_class, next).row == row; next++)
      in_column[mosaic_board_bin(cell_class, next).col]++;
    for (; row - mosaic_board_bin(cell_class, oldest).row > distance; oldest++)
      in_column[mosaic_board_bin(cell_class, oldest).col]--;
    for (int col = 0, inside = 0; col < cell_class->columns; col++) {
      inside += in_column[col] - (col > distance ? in_column[col - distance - 1] : 0);
      crowd = MAX(crowd, inside);
    }
  }
  return crowd;
}

int mosaic_board_crowd(const MosaicBoard *board, int distance) {
  int crowd = 0;
  for (int cell_class = 0; cell_class < board->class_count; cell_class++) {
    int own = crowd_of_class(&board->classes[cell_class], distance);
    crowd = MAX(crowd, own);
  }
  return crowd;
}

/* Cuts the class into squares of distance + 1, each of which holds a group at most once, and counts those with cells.
 */
static int capacity_of_class(const MosaicBoardClass *cell_class, int distance) {
  g_autofree int *last_band = g_new0(int, cell_class->columns);
  int squares = 0;
  for (int i = 0; i < cell_class->count; i++) {
    int band = mosaic_board_bin(cell_class, i).row / (distance + 1) + 1;
    int *last = &last_band[mosaic_board_bin(cell_class, i).col / (distance + 1)];
    squares += *last != band;
    *last = band;
  }
  return squares;
}

int mosaic_board_capacity(const MosaicBoard *board) {
  int capacity = board->variety.outside_count;
  for (int cell_class = 0; cell_class < board->class_count; cell_class++)
    capacity += capacity_of_class(&board->classes[cell_class], board->variety.min_distance);
  return capacity;
}

gboolean mosaic_board_spaces_across_classes(const MosaicBoard *board) {
  int with_cells = board->variety.outside_count;
  for (int cell_class = 0; cell_class < board->class_count; cell_class++)
    with_cells += board->classes[cell_class].count > 0;
  return with_cells > 1 && board->variety.min_distance > 0;
}

gboolean mosaic_board_is_ruled(const MosaicBoard *board) {
  for (const MosaicBoardClass *cell_class = board->classes; cell_class < board->classes + board->class_count;
       cell_class++)
    for (int i = 0; i < cell_class->count; i++) {
      MosaicFootprint own = cell_class->cells[i].footprint;
      if ((own.x - cell_class->first_place.x) % own.width != 0 || (own.y - cell_class->first_place.y) % own.height != 0)
        return FALSE;
    }
  return TRUE;
}
