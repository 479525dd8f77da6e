#include "layout/lattice.h"

static gint64 floor_divide(gint64 value, gint64 divisor) {
  return value / divisor - (value % divisor < 0);
}

static gboolean is_plain(const MosaicShape *shape) {
  int side = shape->mask->width;
  return shape->row_spacing == side && shape->alternate_row_spacing == side && shape->column_spacing == side &&
         shape->alternate_column_spacing == side && !shape->odd_row_offset && !shape->odd_column_offset &&
         mosaic_shape_area(shape) == side * side;
}

static MosaicShape *plain_square(void) {
  g_autoptr(MosaicPicture) mask = mosaic_picture_new(1, 1, 1);
  mask->pixels[0] = 255;
  return mosaic_shape_new("square", mask);
}

static MosaicPlace first_place(const MosaicShape *shape, int col, int row) {
  gboolean across = (col && shape->odd_column_flips_horizontally) != (row && shape->odd_row_flips_horizontally);
  gboolean down = (col && shape->odd_column_flips_vertically) != (row && shape->odd_row_flips_vertically);
  return (MosaicPlace){col * shape->alternate_column_spacing + row * shape->odd_row_offset,
                       row * shape->alternate_row_spacing + col * shape->odd_column_offset, shape->mask->width,
                       shape->mask->height, (across ? MOSAIC_FLIP_ACROSS : 0) | (down ? MOSAIC_FLIP_DOWN : 0)};
}

MosaicLattice *mosaic_lattice_new(const MosaicShape *shape) {
  MosaicLattice *lattice = g_new0(MosaicLattice, 1);
  gboolean plain = !shape || is_plain(shape);
  shape = lattice->shape = plain ? plain_square() : mosaic_shape_copy(shape);
  mosaic_silhouette_init(&lattice->silhouette, shape->mask, plain);
  lattice->period_x = shape->column_spacing + shape->alternate_column_spacing;
  lattice->period_y = shape->row_spacing + shape->alternate_row_spacing;
  for (int row = 0; row < 2; row++)
    for (int col = 0; col < 2; col++)
      lattice->places[row][col] = first_place(shape, col, row);
  return lattice;
}

void mosaic_lattice_free(MosaicLattice *lattice) {
  mosaic_shape_unref(lattice->shape);
  mosaic_silhouette_clear(&lattice->silhouette);
  g_free(lattice);
}

/* Among every second column and row from `col` and `row`, just those whose boxes meet `bounds`. */
static inline MosaicRange alternate_range(const MosaicLattice *lattice, int col, int row, MosaicBounds bounds) {
  MosaicPlace place = lattice->places[row][col];
  return (MosaicRange){
      {col + 2 * (int)(floor_divide(bounds.left - place.x - lattice->silhouette.side, lattice->period_x) + 1),
       row + 2 * (int)(floor_divide(bounds.top - place.y - lattice->silhouette.side, lattice->period_y) + 1)},
      {col + 2 * (int)floor_divide(bounds.right - 1 - place.x, lattice->period_x),
       row + 2 * (int)floor_divide(bounds.bottom - 1 - place.y, lattice->period_y)}};
}

MosaicRange mosaic_lattice_range(const MosaicLattice *lattice, MosaicBounds bounds) {
  MosaicRange all = alternate_range(lattice, 0, 0, bounds);
  for (int kind = 1; kind < 4; kind++) {
    MosaicRange range = alternate_range(lattice, kind % 2, kind / 2, bounds);
    all = (MosaicRange){{MIN(all.first.col, range.first.col), MIN(all.first.row, range.first.row)},
                        {MAX(all.last.col, range.last.col), MAX(all.last.row, range.last.row)}};
  }
  return all;
}

void mosaic_lattice_visit(const MosaicLattice *lattice, gint64 x, gint64 y,
                          void (*visit)(MosaicPosition position, gpointer data), gpointer data) {
  if (lattice->silhouette.is_plain) {
    visit((MosaicPosition){(int)x, (int)y}, data);
    return;
  }
  for (int kind = 0; kind < 4; kind++) {
    MosaicRange range = alternate_range(lattice, kind % 2, kind / 2, (MosaicBounds){x, y, x + 1, y + 1});
    for (int row = range.first.row; row <= range.last.row; row += 2)
      for (int col = range.first.col; col <= range.last.col; col += 2) {
        MosaicPlace place = mosaic_lattice_place(lattice, col, row);
        if (mosaic_silhouette_touches(&lattice->silhouette, place, (MosaicBounds){x, y, x + 1, y + 1}))
          visit((MosaicPosition){col, row}, data);
      }
  }
}

static gboolean overlaps_child(const MosaicLattice *lattice, MosaicPlace parent, MosaicPlace child) {
  gint64 right = child.x - 2 * parent.x, down = child.y - 2 * parent.y;
  for (gint64 y = MAX(0, -down); y < MIN(lattice->silhouette.side, 2 * lattice->silhouette.side - down); y++) {
    int large_count, small_count;
    const MosaicRun *large =
        mosaic_silhouette_runs(&lattice->silhouette, parent.flips, (int)((y + down) / 2), &large_count);
    const MosaicRun *small = mosaic_silhouette_runs(&lattice->silhouette, child.flips, (int)y, &small_count);
    for (int i = 0, j = 0; i < large_count && j < small_count;)
      if (2 * large[i].end <= small[j].start + right)
        i++;
      else if (small[j].end + right <= 2 * large[i].start)
        j++;
      else
        return TRUE;
  }
  return FALSE;
}

GArray *mosaic_lattice_children(const MosaicLattice *lattice, int col, int row) {
  GArray *children = g_array_new(FALSE, FALSE, sizeof(MosaicPosition));
  MosaicPlace parent = lattice->places[row][col];
  MosaicBounds box = {2 * parent.x, 2 * parent.y, 2 * (parent.x + lattice->silhouette.side),
                      2 * (parent.y + lattice->silhouette.side)};
  for (int kind = 0; kind < 4; kind++) {
    MosaicRange range = alternate_range(lattice, kind % 2, kind / 2, box);
    for (MosaicPosition child = range.first; child.row <= range.last.row; child.row += 2)
      for (child.col = range.first.col; child.col <= range.last.col; child.col += 2)
        if (overlaps_child(lattice, parent, mosaic_lattice_place(lattice, child.col, child.row)))
          g_array_append_val(children, child);
  }
  return children;
}

/* Marks what row `y` of a mask covers in a line of one period, round which it wraps. */
static void cover_line(const MosaicLattice *lattice, MosaicPlace place, int y, guint8 *line) {
  int count;
  const MosaicRun *runs = mosaic_silhouette_runs(&lattice->silhouette, place.flips, y, &count);
  gint64 period = lattice->period_x;
  for (int i = 0; i < count; i++) {
    gint64 start = place.x + runs[i].start, length = MIN(runs[i].end - runs[i].start, period);
    start -= floor_divide(start, period) * period;
    gint64 before_wrap = MIN(length, period - start);
    memset(line + start, 1, before_wrap);
    memset(line, 1, length - before_wrap);
  }
}

gint64 mosaic_lattice_covered(const MosaicLattice *lattice) {
  g_autofree guint8 *line = g_malloc0(lattice->period_x);
  gint64 covered = 0;
  for (gint64 y = 0; y < lattice->period_y; y++) {
    gboolean marked = FALSE;
    for (int kind = 0; kind < 4; kind++) {
      MosaicPlace place = lattice->places[kind / 2][kind % 2];
      gint64 row = y - place.y - floor_divide(y - place.y, lattice->period_y) * lattice->period_y;
      for (; row < lattice->silhouette.side; row += lattice->period_y, marked = TRUE)
        cover_line(lattice, place, (int)row, line);
    }
    for (gint64 x = 0; marked && x < lattice->period_x; x++) {
      covered += line[x];
      line[x] = 0;
    }
  }
  return covered;
}
