#include "export/export.h"

#include "base/limits.h"
#include "export/writers.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <math.h>

typedef struct {
  const char *suffixes[2];
  int max_side;
  gint64 max_pixels; /* 0: any number */
  gboolean has_alpha;
  gboolean shows_a_part; /* though it heeds the size */
  MosaicHeeds heeds;
  double bytes_a_pixel; /* with tiles of TYPICAL_TILE_PIXELS */
  gboolean (*write)(MosaicExportJob *job, GError **error);
  gboolean (*check)(const char *path, MosaicTask *task, GError **error); /* optional: its own refusals */
} Format;

#define TYPICAL_TILE_PIXELS 64
#define FOR_PRINT (MOSAIC_HEEDS_SIZE | MOSAIC_HEEDS_BLEED | MOSAIC_HEEDS_PROFILE)

/* A refusal suggests the first of these that can hold the mosaic. */
static const Format formats[] = {
    {{".jpg", ".jpeg"},
     65500,
     .heeds = FOR_PRINT | MOSAIC_HEEDS_QUALITY,
     .bytes_a_pixel = 0.45,
     .write = mosaic_write_jpeg},
    {{".tif", ".tiff"},
     MOSAIC_MAX_OUTPUT_SIDE,
     .has_alpha = TRUE,
     .heeds = FOR_PRINT,
     .bytes_a_pixel = 2,
     .write = mosaic_write_tiff},
    {{".png"},
     MOSAIC_MAX_OUTPUT_SIDE,
     .has_alpha = TRUE,
     .heeds = MOSAIC_HEEDS_SIZE,
     .bytes_a_pixel = 1.8,
     .write = mosaic_write_png},
    {{".webp"},
     16383,
     MOSAIC_MAX_WEBP_PIXELS,
     .has_alpha = TRUE,
     .heeds = MOSAIC_HEEDS_SIZE | MOSAIC_HEEDS_QUALITY,
     .bytes_a_pixel = 0.3,
     .write = mosaic_write_webp},
    {{".pdf"},
     MOSAIC_MAX_OUTPUT_SIDE,
     MOSAIC_MAX_PDF_PIXELS,
     .heeds = FOR_PRINT | MOSAIC_HEEDS_QUALITY | MOSAIC_HEEDS_PANEL,
     .bytes_a_pixel = 0.45,
     .write = mosaic_write_pdf},
#if MOSAIC_HAVE_PAGE
    {{".html", ".htm"},
     MOSAIC_MAX_OUTPUT_SIDE,
     .has_alpha = TRUE,
     .heeds = MOSAIC_HEEDS_SIZE | MOSAIC_HEEDS_SINGLE_FILE,
     .bytes_a_pixel = 0.6,
     .write = mosaic_write_page,
     .check = mosaic_check_page},
#endif
    {{".mp4"},
     MOSAIC_MAX_OUTPUT_SIDE,
     .has_alpha = TRUE,
     .heeds = MOSAIC_HEEDS_VIDEO,
     .write = mosaic_write_video,
     .check = mosaic_check_video},
};

/* These take the place of the format that has their suffix. */
static const Format test_sheet = {{".pdf"},
                                  MOSAIC_MAX_OUTPUT_SIDE,
                                  .heeds = MOSAIC_HEEDS_SIZE | MOSAIC_HEEDS_PROFILE | MOSAIC_HEEDS_QUALITY |
                                           MOSAIC_HEEDS_PAGE,
                                  .bytes_a_pixel = 0.45,
                                  .shows_a_part = TRUE,
                                  .write = mosaic_write_test_sheet};
static const Format photo_index = {
    {".pdf"}, MOSAIC_MAX_OUTPUT_SIDE, .has_alpha = TRUE, .heeds = MOSAIC_HEEDS_PAGE, .write = mosaic_write_index};
#if MOSAIC_HAVE_PAGE
static const Format single_page = {{".html", ".htm"},
                                   MOSAIC_MAX_OUTPUT_SIDE,
                                   .has_alpha = TRUE,
                                   .heeds = MOSAIC_HEEDS_SINGLE_FILE,
                                   .write = mosaic_write_single_page};
#endif

static gboolean has_suffix_of(const char *path, const Format *format) {
  const char *suffix = strrchr(path, '.');
  for (gsize i = 0; suffix && i < G_N_ELEMENTS(format->suffixes); i++)
    if (format->suffixes[i] && g_ascii_strcasecmp(suffix, format->suffixes[i]) == 0)
      return TRUE;
  return FALSE;
}

static const Format *format_of(const char *path, const MosaicExportOptions *options) {
  if (options->kind != MOSAIC_EXPORT_MOSAIC) {
    const Format *format = options->kind == MOSAIC_EXPORT_INDEX ? &photo_index : &test_sheet;
    return has_suffix_of(path, format) ? format : NULL;
  }
#if MOSAIC_HAVE_PAGE
  if (options->single_file && has_suffix_of(path, &single_page))
    return &single_page;
#endif
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
    if (has_suffix_of(path, &formats[i]))
      return &formats[i];
  return NULL;
}

MosaicHeeds mosaic_export_heeds(const char *path, const MosaicExportOptions *options) {
  const Format *format = format_of(path, options);
  return format ? format->heeds : 0;
}

static char *list_suffixes(void) {
  GString *list = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
    g_string_append_printf(list, "%s%s", i ? ", " : "", formats[i].suffixes[0]);
  return g_string_free(list, FALSE);
}

static gboolean holds_side(const Format *format, const MosaicSheet *sheet) {
  MosaicRect all = mosaic_sheet_pixels(sheet);
  return MAX(all.width, all.height) <= format->max_side;
}

static gboolean holds_pixels(const Format *format, const MosaicSheet *sheet) {
  return !format->max_pixels || mosaic_sheet_pixel_count(sheet) <= format->max_pixels;
}

static const char *suffix_that_holds(const MosaicSheet *sheet) {
  const Format *format = formats;
  while (format->max_side < MOSAIC_MAX_OUTPUT_SIDE &&
         (!holds_side(format, sheet) || (sheet->bands == 4 && !format->has_alpha)))
    format++;
  return format->suffixes[0];
}

static gboolean check_format(const Format *format, const char *name, const MosaicSheet *sheet, GError **error) {
  MosaicRect all = mosaic_sheet_pixels(sheet);
  if (!holds_side(format, sheet))
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("“%s” would be %d × %d pixels, and its format holds at most %d a side. Save it as %s, or "
                         "choose a smaller size."),
                       name, all.width, all.height, format->max_side, suffix_that_holds(sheet));
  if (!holds_pixels(format, sheet))
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("“%s” would be %.0f megapixels, and its format holds at most %.0f. Save it as %s, or choose a "
                         "smaller size."),
                       name, ceil((double)mosaic_sheet_pixel_count(sheet) / 1e6), (double)format->max_pixels / 1e6,
                       suffix_that_holds(sheet));
  if (sheet->bands == 4 && !format->has_alpha)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                       _("“%s” cannot have a transparent background. Save it as .png or .tif, or choose an opaque "
                         "background."),
                       name);
  return TRUE;
}

static gboolean check_profile(const char *profile, const char *name, const MosaicSheet *sheet, GError **error) {
  gboolean is_cmyk = FALSE;
  if (profile && !mosaic_profile_check(profile, &is_cmyk, error))
    return FALSE;
  return !is_cmyk || sheet->bands == 3 ||
         mosaic_fail(error, MOSAIC_ERROR_USAGE,
                     _("“%s” cannot be both CMYK and transparent. Choose an opaque background, or an RGB profile."),
                     name);
}

static void drop_unheeded(MosaicExportOptions *options, MosaicHeeds heeds) {
  if (!(heeds & MOSAIC_HEEDS_PANEL))
    options->panel = (MosaicPaper){0};
  if (!(heeds & MOSAIC_HEEDS_BLEED))
    options->bleed = 0;
  if (!(heeds & MOSAIC_HEEDS_PROFILE))
    options->profile = NULL;
  if (options->page.width <= 0)
    options->page = (MosaicPaper){210, 297, TRUE};
}

/* Makes every refusal that needs no drawing, and leaves the options that count. */
static const Format *prepare(MosaicSheet *sheet, const char *path, MosaicExportOptions *options,
                             const MosaicPicture *picture, const MosaicGrid *grid, const MosaicLook *look,
                             MosaicTask *task, GError **error) {
  g_autofree char *name = mosaic_printable(path);
  const Format *format = format_of(path, options);
  if (!format) {
    g_autofree char *suffixes = options->kind == MOSAIC_EXPORT_MOSAIC ? list_suffixes() : g_strdup(".pdf");
    mosaic_fail(error, MOSAIC_ERROR_USAGE, _("Cannot tell which format “%s” should have. End its name in one of: %s."),
                name, suffixes);
    return NULL;
  }
  drop_unheeded(options, format->heeds);
  if (!mosaic_sheet_init(sheet, options, picture, grid, look, error))
    return NULL;
  if (format == &test_sheet)
    mosaic_sheet_keep_one_page(sheet, options->page);
  gboolean ok = check_format(format, name, sheet, error) && check_profile(options->profile, name, sheet, error) &&
                (!format->check || format->check(path, task, error));
  return ok ? format : NULL;
}

/* The smaller the tiles, the more detail there is in each pixel. */
static guint64 estimate_bytes(const Format *format, const MosaicSheet *sheet) {
  double detail = pow(TYPICAL_TILE_PIXELS / CLAMP(sheet->tile_pixels, 16, 1024), 0.25);
  return (guint64)ceil((double)mosaic_sheet_pixel_count(sheet) * format->bytes_a_pixel * detail);
}

gboolean mosaic_export_summarise(const char *path, const MosaicExportOptions *options, const MosaicPicture *picture,
                                 const MosaicGrid *grid, const MosaicLook *look, MosaicExportSummary *summary,
                                 GError **error) {
  MosaicSheet sheet;
  MosaicExportOptions heeded = *options;
  const Format *format = prepare(&sheet, path, &heeded, picture, grid, look, NULL, error);
  if (!format || !mosaic_check_writable(path, error))
    return FALSE;
  MosaicRect all = mosaic_sheet_pixels(&sheet);
  gboolean is_paged = format->heeds & MOSAIC_HEEDS_PANEL;
  *summary = (MosaicExportSummary){
      .width = is_paged ? sheet.width : all.width,
      .height = is_paged ? sheet.height : all.height,
      .paper = sheet.paper,
      .tile_millimetres = sheet.tile_pixels / sheet.dpi * MOSAIC_INCH,
      .pages = sheet.panels.columns * sheet.panels.rows,
      .bytes = estimate_bytes(format, &sheet),
  };
  if (format->heeds & MOSAIC_HEEDS_VIDEO)
    mosaic_summarise_video(options, summary);
  return TRUE;
}

static gboolean commit(const MosaicExportJob *job, GError **error) {
  return job->folder ? mosaic_output_folder_commit(job->folder, job->file, error)
                     : mosaic_output_file_commit(job->file, error);
}

gboolean mosaic_export(MosaicRenderer *renderer, const char *path, const MosaicExportOptions *options, MosaicTask *task,
                       GError **error) {
  const MosaicScene *scene = mosaic_renderer_scene(renderer);
  MosaicSheet sheet;
  MosaicExportOptions heeded = *options;
  const Format *format = prepare(&sheet, path, &heeded, scene->picture, scene->grid, &scene->look, task, error);
  g_autoptr(MosaicProfile) profile = format ? mosaic_profile_open(heeded.profile, error) : NULL;
  g_autoptr(MosaicOutputFile) file = profile ? mosaic_output_file_open(path, error) : NULL;
  if (!file)
    return FALSE;
  g_auto(MosaicDrawing) drawing = mosaic_drawing_new(renderer, &sheet);
  MosaicExportJob job = {&heeded, drawing, task, path, file, profile, NULL};
  gboolean draws_all = format->heeds & MOSAIC_HEEDS_SIZE && !format->shows_a_part;
  if (draws_all && !mosaic_renderer_read_ahead(renderer, sheet.whole.width, sheet.whole.height, task, error))
    return FALSE;
  mosaic_task_begin(task, _("Drawing the mosaic"), mosaic_sheet_pixel_count(&sheet));
  gboolean ok = format->write(&job, error) && mosaic_task_continues(task, error) && commit(&job, error);
  mosaic_renderer_forget_read_ahead(renderer);
  g_clear_pointer(&job.folder, mosaic_output_folder_free);
  return ok;
}
