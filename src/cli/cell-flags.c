#include "cli/cell-flags.h"

#include "cli/library.h"

static gboolean refuse(const char *option, const char *text, const char *advice, GError **error) {
  g_autofree char *shown = mosaic_printable(text);
  return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("--%s cannot be “%s”. %s"), option, shown, advice);
}

static gboolean turn_cells(const CliArguments *arguments, const char *option, gboolean on, MosaicDocument *document,
                           GError **error) {
  g_autoptr(GError) advice = NULL;
  for (const char *const *text = cli_values(arguments, option); *text; text++)
    if (!mosaic_document_turn_named(document, *text, on, &advice))
      return refuse(option, *text, advice->message, error);
  return TRUE;
}

/* `flagged` has only the holds that flags have asked for. */
static gboolean add_holds(const CliArguments *arguments, const char *option, MosaicHoldKind kind,
                          MosaicDocument *document, MosaicDocument *flagged, GError **error) {
  for (const char *const *text = cli_values(arguments, option); *text; text++) {
    g_auto(GStrv) sides = g_strsplit(*text, "=", 2);
    if (!sides[1] || !*sides[1] || !mosaic_document_hold_named(document, kind, sides[0], sides[1]))
      return refuse(option, *text, _("Give COL,ROW=PHOTO, such as 3,5=cat.jpg."), error);
    if (mosaic_document_holds_named(flagged, sides[0]))
      return refuse(option, *text, _("Another --pin or --swap names that cell. Give only one of them."), error);
    mosaic_document_hold_named(flagged, kind, sides[0], sides[1]);
  }
  return TRUE;
}

static gboolean release_cells(const CliArguments *arguments, MosaicDocument *document, GError **error) {
  for (const char *const *text = cli_values(arguments, "release"); *text; text++)
    if (!mosaic_document_release_named(document, *text))
      return refuse("release", *text, _("Give the COL,ROW of a cell that the project pins or swaps."), error);
  return TRUE;
}

gboolean cli_cell_flags_apply(const CliArguments *arguments, MosaicDocument *document, GError **error) {
  g_autoptr(MosaicDocument) flagged = mosaic_document_new();
  for (const char *const *text = cli_values(arguments, "exclude"); *text; text++)
    mosaic_document_exclude_named(document, *text);
  return release_cells(arguments, document, error) && turn_cells(arguments, "cell-off", FALSE, document, error) &&
         turn_cells(arguments, "cell-on", TRUE, document, error) &&
         add_holds(arguments, "pin", MOSAIC_HOLD_PIN, document, flagged, error) &&
         add_holds(arguments, "swap", MOSAIC_HOLD_SWAP, document, flagged, error);
}

static gboolean include_photos(const CliArguments *arguments, MosaicDocument *document, const MosaicLibrary *library,
                               GError **error) {
  for (const char *const *text = cli_values(arguments, "include"); *text; text++)
    if (!mosaic_document_include_named(document, library, *text))
      return refuse("include", *text, _("Give a photo that the project excludes."), error);
  return TRUE;
}

/* A photo's own name may hold a "=". */
static gboolean feature_photos(const CliArguments *arguments, MosaicDocument *document, const MosaicLibrary *library,
                               GError **error) {
  for (const char *const *text = cli_values(arguments, "feature"); *text; text++) {
    guint64 cells = MOSAIC_USUAL_FEATURE_CELLS;
    int photo = mosaic_library_find(library, *text, NULL);
    g_autofree char *name = g_strdup(*text);
    char *size = photo < 0 ? strrchr(name, '=') : NULL;
    if (size) {
      *size++ = '\0';
      if (!g_ascii_string_to_unsigned(g_strstrip(size), 10, 0, MOSAIC_MAX_FEATURE_CELLS, &cells, NULL) ||
          (cells > 0 && cells < MOSAIC_FEWEST_FEATURE_CELLS))
        return refuse("feature", *text, _("Give PHOTO, or PHOTO=CELLS with 2 to 100 cells, such as rings.jpg=5."),
                      error);
    }
    photo = mosaic_library_find(library, name, error);
    if (photo < 0)
      return FALSE;
    mosaic_document_feature(document, library, photo, (int)cells);
    g_autofree gboolean *excluded = mosaic_document_find_excluded(document, library);
    if (cells > 0 && excluded[photo])
      return refuse("feature", *text, _("That photo is also excluded. Choose one of the two."), error);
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
  return cli_given(arguments, "include") || cli_given(arguments, "feature") || cli_given(arguments, "crop-photo") ||
         (cli_given(arguments, "pin") && mosaic_document_has_plan(document));
}

gboolean cli_photo_flags_apply(const CliArguments *arguments, MosaicDocument *document, const MosaicLibrary *library,
                               GError **error) {
  mosaic_document_keep_standing_crops(document, library);
  return include_photos(arguments, document, library, error) && crop_photos(arguments, document, library, error) &&
         feature_photos(arguments, document, library, error);
}

gboolean cli_cell_flags_check(const CliArguments *arguments, const MosaicResult *result, const MosaicDocument *earlier,
                              GError **error) {
  for (const char *const *text = cli_values(arguments, "cell-off"); *text; text++)
    if (!mosaic_result_has_turned(result, earlier, *text, FALSE))
      return refuse("cell-off", *text, _("The grid has no cell there to turn off. --map lists the cells."), error);
  for (const char *const *text = cli_values(arguments, "cell-on"); *text; text++)
    if (!mosaic_result_has_turned(result, earlier, *text, TRUE))
      return refuse("cell-on", *text, _("Give a place inside the picture, and a step that the grid has."), error);
  return TRUE;
}
