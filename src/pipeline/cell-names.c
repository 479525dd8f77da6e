/* Cells as people type them: COL,ROW, perhaps with a step, a variant or ranges. */
#include "base/limits.h"
#include "library/variants.h"
#include "mosaic/i18n.h"
#include "pipeline/result.h"

enum { COL, ROW, STEP, VARIANT, FIELD_COUNT };

typedef struct {
  int first, last;
} Range;

typedef struct {
  int count;
  Range at[FIELD_COUNT];
} Fields;

static gboolean parse_integer(char *text, gint64 least, gint64 most, int *value) {
  gint64 number = 0;
  gboolean parsed = g_ascii_string_to_signed(g_strstrip(text), 10, least, most, &number, NULL);
  *value = (int)number;
  return parsed;
}

/* Up to `most` of COL,ROW,STEP,VARIANT. With `ranges`, the first two may each be FIRST..LAST. */
static gboolean parse_fields(const char *text, int most, gboolean ranges, Fields *fields) {
  static const Range limits[FIELD_COUNT] = {{-MOSAIC_FARTHEST_CELL, MOSAIC_FARTHEST_CELL},
                                            {-MOSAIC_FARTHEST_CELL, MOSAIC_FARTHEST_CELL},
                                            {0, MOSAIC_MAX_SIZE_STEPS},
                                            {0, MOSAIC_LAST_VARIANT}};
  g_auto(GStrv) words = g_strsplit(text, ",", most);
  *fields = (Fields){.count = (int)g_strv_length(words)};
  for (int i = 0; i < fields->count; i++) {
    g_auto(GStrv) ends = g_strsplit(words[i], "..", ranges && i < STEP ? 2 : 1);
    Range *range = &fields->at[i];
    if (!ends[0] || !parse_integer(ends[0], limits[i].first, limits[i].last, &range->first) ||
        !parse_integer(ends[1] ? ends[1] : ends[0], range->first, limits[i].last, &range->last))
      return FALSE;
  }
  return fields->count > ROW;
}

static MosaicCellId first_cell(const Fields *fields) {
  return (MosaicCellId){fields->at[STEP].first, fields->at[COL].first, fields->at[ROW].first};
}

char *mosaic_result_cell_name(const MosaicResult *result, int cell) {
  MosaicCellId id = mosaic_grid_cell(result->scene.grid, cell)->name;
  return id.step ? g_strdup_printf("%d,%d,%d", id.col, id.row, id.step) : g_strdup_printf("%d,%d", id.col, id.row);
}

int mosaic_result_find_cell(const MosaicResult *result, const char *name) {
  Fields fields;
  return parse_fields(name, STEP + 1, FALSE, &fields) ? mosaic_grid_find(result->scene.grid, first_cell(&fields)) : -1;
}

gboolean mosaic_document_hold_named(MosaicDocument *document, MosaicHoldKind kind, const char *cell,
                                    const char *photo) {
  Fields fields;
  if (!parse_fields(cell, FIELD_COUNT, FALSE, &fields))
    return FALSE;
  mosaic_document_hold(document, (MosaicHold){kind, first_cell(&fields), mosaic_photo_key_typed(photo),
                                              .variant = fields.count > VARIANT ? fields.at[VARIANT].first : -1});
  return TRUE;
}

gboolean mosaic_document_holds_named(const MosaicDocument *document, const char *cell) {
  Fields fields;
  return parse_fields(cell, FIELD_COUNT, FALSE, &fields) && mosaic_document_find_hold(document, first_cell(&fields));
}

gboolean mosaic_document_release_named(MosaicDocument *document, const char *cell) {
  Fields fields;
  if (!parse_fields(cell, STEP + 1, FALSE, &fields) || !mosaic_document_find_hold(document, first_cell(&fields)))
    return FALSE;
  mosaic_document_release(document, first_cell(&fields));
  return TRUE;
}

gboolean mosaic_document_turn_named(MosaicDocument *document, const char *cells, gboolean on, GError **error) {
  Fields fields;
  if (!parse_fields(cells, STEP + 1, TRUE, &fields))
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("Give COL,ROW or COL,ROW,STEP, such as 3,5 or 0..9,2..4."));
  Range cols = fields.at[COL], rows = fields.at[ROW];
  if ((gint64)(cols.last - cols.first + 1) * (rows.last - rows.first + 1) + document->edits->len > MOSAIC_MAX_CELLS)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("That is more cells than a grid can have."));
  for (int row = rows.first; row <= rows.last; row++)
    for (int col = cols.first; col <= cols.last; col++)
      g_array_append_vals(document->edits, &(MosaicCellEdit){{fields.at[STEP].first, col, row}, .on = on}, 1);
  return TRUE;
}

static gboolean covers(const Fields *fields, MosaicCellId cell) {
  return cell.step == fields->at[STEP].first && cell.col >= fields->at[COL].first && cell.col <= fields->at[COL].last &&
         cell.row >= fields->at[ROW].first && cell.row <= fields->at[ROW].last;
}

static gboolean covers_any(const Fields *fields, const MosaicCell *cells, int count) {
  for (int i = 0; i < count; i++)
    if (covers(fields, cells[i].name))
      return TRUE;
  return FALSE;
}

static gboolean covers_an_edit(const Fields *fields, const GArray *edits) {
  for (guint i = 0; i < edits->len; i++)
    if (covers(fields, g_array_index(edits, MosaicCellEdit, i).cell))
      return TRUE;
  return FALSE;
}

gboolean mosaic_result_has_turned(const MosaicResult *result, const MosaicDocument *before, const char *cells,
                                  gboolean on) {
  const MosaicGrid *grid = result->scene.grid;
  const GArray *holes = mosaic_grid_holes(grid);
  Fields fields;
  if (!parse_fields(cells, STEP + 1, TRUE, &fields))
    return FALSE;
  if (on)
    return covers_any(&fields, mosaic_grid_cell(grid, 0), mosaic_grid_cell_count(grid));
  return covers_an_edit(&fields, before->edits) ||
         covers_any(&fields, (const MosaicCell *)holes->data, (int)holes->len);
}
