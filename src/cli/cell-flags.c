#include "cli/cell-flags.h"

#include "cli/library.h"
#include "library/variants.h"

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

gboolean cli_cell_parse(const char *text, MosaicCellId *cell) {
  Fields fields;
  gboolean parsed = parse_fields(text, STEP + 1, FALSE, &fields);
  *cell = first_cell(&fields);
  return parsed;
}

static gboolean refuse(const char *option, const char *text, const char *advice, GError **error) {
  g_autofree char *shown = mosaic_printable(text);
  return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--%s cannot be “%s”. %s"), option, shown, advice);
}

static gboolean add_edits(const CliArguments *arguments, const char *option, gboolean on, GArray *edits,
                          GError **error) {
  for (const char *const *text = cli_values(arguments, option); *text; text++) {
    Fields fields;
    if (!parse_fields(*text, STEP + 1, TRUE, &fields))
      return refuse(option, *text, _("Give COL,ROW or COL,ROW,STEP, such as 3,5 or 0..9,2..4."), error);
    Range cols = fields.at[COL], rows = fields.at[ROW];
    if ((gint64)(cols.last - cols.first + 1) * (rows.last - rows.first + 1) + edits->len > MOSAIC_MAX_CELLS)
      return refuse(option, *text, _("That is more cells than a grid can have."), error);
    for (int row = rows.first; row <= rows.last; row++)
      for (int col = cols.first; col <= cols.last; col++)
        g_array_append_vals(edits, &(MosaicCellEdit){{fields.at[STEP].first, col, row}, .on = on}, 1);
  }
  return TRUE;
}

static gboolean add_holds(const CliArguments *arguments, const char *option, MosaicHoldKind kind,
                          MosaicDocument *flagged, GError **error) {
  for (const char *const *text = cli_values(arguments, option); *text; text++) {
    g_auto(GStrv) sides = g_strsplit(*text, "=", 2);
    Fields fields;
    if (!sides[1] || !*sides[1] || !parse_fields(sides[0], FIELD_COUNT, FALSE, &fields))
      return refuse(option, *text, _("Give COL,ROW=PHOTO, such as 3,5=cat.jpg."), error);
    if (mosaic_document_find_hold(flagged, first_cell(&fields)))
      return refuse(option, *text, _("Another --pin or --swap names that cell. Give only one of them."), error);
    mosaic_document_hold(flagged, (MosaicHold){kind, first_cell(&fields), mosaic_photo_key_typed(sides[1]),
                                               .variant = fields.count > VARIANT ? fields.at[VARIANT].first : -1});
  }
  return TRUE;
}

static gboolean release_cells(const CliArguments *arguments, MosaicDocument *document, GError **error) {
  for (const char *const *text = cli_values(arguments, "release"); *text; text++) {
    MosaicCellId cell;
    if (!cli_cell_parse(*text, &cell) || !mosaic_document_find_hold(document, cell))
      return refuse("release", *text, _("Give the COL,ROW of a cell that the project pins or swaps."), error);
    mosaic_document_release(document, cell);
  }
  return TRUE;
}

gboolean cli_cell_flags_apply(const CliArguments *arguments, MosaicDocument *document, GError **error) {
  g_autoptr(MosaicDocument) flagged = mosaic_document_new();
  if (!release_cells(arguments, document, error) || !add_edits(arguments, "cell-off", FALSE, document->edits, error) ||
      !add_edits(arguments, "cell-on", TRUE, document->edits, error) ||
      !add_holds(arguments, "pin", MOSAIC_HOLD_PIN, flagged, error) ||
      !add_holds(arguments, "swap", MOSAIC_HOLD_SWAP, flagged, error))
    return FALSE;
  for (guint i = 0; i < flagged->holds->len; i++)
    mosaic_document_hold(document, g_array_index(flagged->holds, MosaicHold, i));
  for (const char *const *text = cli_values(arguments, "exclude"); *text; text++) {
    MosaicPhotoKey key = mosaic_photo_key_typed(*text);
    g_array_append_val(document->excluded, key);
  }
  return TRUE;
}

static gboolean include_photos(const CliArguments *arguments, MosaicDocument *document, const MosaicLibrary *library,
                               GError **error) {
  g_auto(MosaicPhotoFinder) finder = mosaic_document_finder(document, library);
  for (const char *const *text = cli_values(arguments, "include"); *text; text++) {
    int photo = mosaic_library_find(library, *text, error);
    if (photo < 0)
      return FALSE;
    guint before = document->excluded->len;
    for (guint i = before; i-- > 0;)
      if (mosaic_photo_finder_find(&finder, g_array_index(document->excluded, MosaicPhotoKey, i), NULL) == photo)
        g_array_remove_index(document->excluded, i);
    if (document->excluded->len == before)
      return refuse("include", *text, _("Give a photo that the project excludes."), error);
  }
  return TRUE;
}

static gboolean crop_photos(const CliArguments *arguments, MosaicDocument *document, const MosaicLibrary *library,
                            GError **error) {
  for (const char *const *text = cli_values(arguments, "crop-photo"); *text; text++) {
    const char *square = strrchr(*text, '=');
    if (!square || square == *text)
      return refuse("crop-photo", *text, _("Give PHOTO=X,Y,SIDE or PHOTO=auto, such as cat.jpg=400,120,1800."), error);
    g_autofree char *name = g_strndup(*text, square++ - *text);
    gboolean by_hand = g_ascii_strcasecmp(square, "auto") != 0;
    int photo = mosaic_library_find(library, name, error);
    MosaicArea area;
    if (photo < 0 || (by_hand && !cli_square_parse(square, mosaic_library_photo(library, photo), &area, error)))
      return FALSE;
    mosaic_document_crop(document, library, photo, by_hand ? &area : NULL);
  }
  return TRUE;
}

gboolean cli_photo_flags_need_library(const CliArguments *arguments, const MosaicDocument *document) {
  return cli_given(arguments, "include") || cli_given(arguments, "crop-photo") ||
         (cli_given(arguments, "pin") && document->saved);
}

gboolean cli_photo_flags_apply(const CliArguments *arguments, MosaicDocument *document, const MosaicLibrary *library,
                               GError **error) {
  mosaic_document_keep_standing_crops(document, library);
  return include_photos(arguments, document, library, error) && crop_photos(arguments, document, library, error);
}

static gboolean covers(const Fields *fields, MosaicCellId cell) {
  return cell.step == fields->at[STEP].first && cell.col >= fields->at[COL].first && cell.col <= fields->at[COL].last &&
         cell.row >= fields->at[ROW].first && cell.row <= fields->at[ROW].last;
}

static gboolean covers_any(const Fields *fields, const MosaicCellId *cells, int count) {
  for (int i = 0; i < count; i++)
    if (covers(fields, cells[i]))
      return TRUE;
  return FALSE;
}

static gboolean covers_an_edit(const Fields *fields, const GArray *edits) {
  for (guint i = 0; i < edits->len; i++)
    if (covers(fields, g_array_index(edits, MosaicCellEdit, i).cell))
      return TRUE;
  return FALSE;
}

gboolean cli_cell_flags_check(const CliArguments *arguments, const MosaicGrid *grid, const GArray *earlier,
                              GError **error) {
  const GArray *holes = mosaic_grid_holes(grid);
  Fields fields;
  for (const char *const *text = cli_values(arguments, "cell-off"); *text; text++)
    if (parse_fields(*text, STEP + 1, TRUE, &fields) && !covers_an_edit(&fields, earlier) &&
        !covers_any(&fields, (const MosaicCellId *)holes->data, (int)holes->len))
      return refuse("cell-off", *text, _("The grid has no cell there to turn off. --map lists the cells."), error);
  for (const char *const *text = cli_values(arguments, "cell-on"); *text; text++)
    if (parse_fields(*text, STEP + 1, TRUE, &fields) &&
        !covers_any(&fields, mosaic_grid_cells(grid), mosaic_grid_cell_count(grid)))
      return refuse("cell-on", *text, _("Give a place inside the picture, and a step that the grid has."), error);
  return TRUE;
}
