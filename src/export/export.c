#include "export/export.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/limits.h"
#include "export/writers.h"

#include <lcms2.h>
#include <math.h>

typedef struct {
  const char *suffixes[2];
  int max_side;
  gint64 max_pixels; /* 0: any number */
  gboolean has_alpha, has_pages;
  double bytes_a_pixel; /* with tiles of TYPICAL_TILE_PIXELS */
  gboolean (*write)(MosaicExportJob *job, GError **error);
  gboolean (*check)(const char *path, MosaicTask *task, GError **error); /* optional: its own refusals */
} Format;

#define TYPICAL_TILE_PIXELS 64

/* A refusal suggests the first of these that can hold the mosaic. */
static const Format formats[] = {
    {{".jpg", ".jpeg"}, 65500, .bytes_a_pixel = 0.45, .write = mosaic_write_jpeg},
    {{".tif", ".tiff"}, MOSAIC_MAX_OUTPUT_SIDE, .has_alpha = TRUE, .bytes_a_pixel = 2, .write = mosaic_write_tiff},
    {{".png"}, MOSAIC_MAX_OUTPUT_SIDE, .has_alpha = TRUE, .bytes_a_pixel = 1.8, .write = mosaic_write_png},
    {{".webp"}, 16383, MOSAIC_MAX_WEBP_PIXELS, .has_alpha = TRUE, .bytes_a_pixel = 0.3, .write = mosaic_write_webp},
    {{".pdf"},
     MOSAIC_MAX_OUTPUT_SIDE,
     MOSAIC_MAX_PDF_PIXELS,
     .has_pages = TRUE,
     .bytes_a_pixel = 0.45,
     .write = mosaic_write_pdf},
#if MOSAIC_HAVE_PAGE
    {{".html", ".htm"},
     MOSAIC_MAX_OUTPUT_SIDE,
     .has_alpha = TRUE,
     .bytes_a_pixel = 0.6,
     .write = mosaic_write_page,
     .check = mosaic_check_page},
#endif
};

static const Format *format_of(const char *path) {
  const char *suffix = strrchr(path, '.');
  for (gsize i = 0; suffix && i < G_N_ELEMENTS(formats); i++)
    for (gsize j = 0; j < G_N_ELEMENTS(formats[i].suffixes); j++)
      if (formats[i].suffixes[j] && g_ascii_strcasecmp(suffix, formats[i].suffixes[j]) == 0)
        return &formats[i];
  return NULL;
}

gboolean mosaic_export_has_pages(const char *path) {
  const Format *format = format_of(path);
  return format && format->has_pages;
}

static char *list_suffixes(void) {
  GString *list = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
    g_string_append_printf(list, "%s%s", i ? ", " : "", formats[i].suffixes[0]);
  return g_string_free(list, FALSE);
}

static gboolean holds_side(const Format *format, const MosaicLayout *layout) {
  return MAX(layout->shown.width, layout->shown.height) <= format->max_side;
}

static gboolean holds_pixels(const Format *format, const MosaicLayout *layout) {
  return !format->max_pixels || mosaic_layout_pixel_count(layout) <= format->max_pixels;
}

static const char *suffix_that_holds(const MosaicLayout *layout) {
  const Format *format = formats;
  while (!holds_side(format, layout) || (layout->bands == 4 && !format->has_alpha))
    format++;
  return format->suffixes[0];
}

static gboolean check_format(const Format *format, const char *name, const MosaicLayout *layout, GError **error) {
  if (layout->panels.margin > 0 && !format->has_pages)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("“%s” cannot have panels or a bleed. Save it as .pdf."), name);
  if (!holds_side(format, layout))
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("“%s” would be %d × %d pixels, and its format holds at most %d a side. Save it as %s, or "
                         "choose a smaller size."),
                       name, layout->shown.width, layout->shown.height, format->max_side, suffix_that_holds(layout));
  if (!holds_pixels(format, layout))
    return mosaic_fail(error, MOSAIC_ERROR_LIMIT,
                       _("“%s” would be %.0f megapixels, and its format holds at most %.0f. Save it as %s, or choose a "
                         "smaller size."),
                       name, ceil((double)mosaic_layout_pixel_count(layout) / 1e6), (double)format->max_pixels / 1e6,
                       suffix_that_holds(layout));
  if (layout->bands == 4 && !format->has_alpha)
    return mosaic_fail(error, MOSAIC_ERROR_USAGE,
                       _("“%s” cannot have a transparent background. Save it as .png or .tif, or choose an opaque "
                         "background."),
                       name);
  return TRUE;
}

/* Makes every refusal that needs no drawing. */
static const Format *prepare(MosaicLayout *layout, const char *path, const MosaicExportOptions *options,
                             const MosaicPicture *picture, const MosaicGrid *grid, const MosaicLook *look,
                             MosaicTask *task, GError **error) {
  g_autofree char *name = mosaic_printable(path);
  const Format *format = format_of(path);
  if (!format) {
    g_autofree char *suffixes = list_suffixes();
    mosaic_fail(error, MOSAIC_ERROR_USAGE, _("Cannot tell which format “%s” should have. End its name in one of: %s."),
                name, suffixes);
    return NULL;
  }
  gboolean ok = mosaic_layout_init(layout, options, picture, grid, look, error) &&
                check_format(format, name, layout, error) && (!format->check || format->check(path, task, error));
  return ok ? format : NULL;
}

/* The smaller the tiles, the more detail there is in each pixel. */
static guint64 estimate_bytes(const Format *format, const MosaicLayout *layout) {
  double detail = pow(TYPICAL_TILE_PIXELS / CLAMP(layout->tile_pixels, 16, 1024), 0.25);
  return (guint64)ceil((double)mosaic_layout_pixel_count(layout) * format->bytes_a_pixel * detail);
}

gboolean mosaic_export_summarise(const char *path, const MosaicExportOptions *options, const MosaicPicture *picture,
                                 const MosaicGrid *grid, const MosaicLook *look, MosaicExportSummary *summary,
                                 GError **error) {
  MosaicLayout layout;
  const Format *format = prepare(&layout, path, options, picture, grid, look, NULL, error);
  if (!format || !mosaic_check_writable(path, error))
    return FALSE;
  *summary = (MosaicExportSummary){
      .width = layout.shown.width,
      .height = layout.shown.height,
      .paper = layout.paper,
      .tile_millimetres = layout.tile_pixels / layout.dpi * MOSAIC_INCH,
      .pages = layout.panels.columns * layout.panels.rows,
      .bytes = estimate_bytes(format, &layout),
  };
  return TRUE;
}

/* Version 2 of the profile format, which every print shop's software reads. */
static GBytes *srgb_profile(void) {
  enum { DATE_OFFSET = 24 };
  static const guint8 fixed_date[12] = {2000 >> 8, 2000 & 0xFF, 0, 1, 0, 1};
  cmsHPROFILE profile = cmsCreate_sRGBProfile();
  cmsSetProfileVersion(profile, 2.1);
  cmsUInt32Number length = 0;
  cmsSaveProfileToMem(profile, NULL, &length);
  guint8 *bytes = g_malloc0(length);
  cmsSaveProfileToMem(profile, bytes, &length);
  cmsCloseProfile(profile);
  memcpy(bytes + DATE_OFFSET, fixed_date, sizeof fixed_date);
  return g_bytes_new_take(bytes, length);
}

static gboolean commit(const MosaicExportJob *job, GError **error) {
  return job->folder ? mosaic_output_folder_commit(job->folder, job->file, error)
                     : mosaic_output_file_commit(job->file, error);
}

gboolean mosaic_export(MosaicRenderer *renderer, const char *path, const MosaicExportOptions *options, MosaicTask *task,
                       GError **error) {
  const MosaicScene *scene = mosaic_renderer_scene(renderer);
  MosaicLayout layout;
  const Format *format = prepare(&layout, path, options, scene->picture, scene->grid, &scene->look, task, error);
  g_autoptr(MosaicOutputFile) file = format ? mosaic_output_file_open(path, error) : NULL;
  if (!file)
    return FALSE;
  g_autoptr(GBytes) profile = srgb_profile();
  MosaicExportJob job = {layout, renderer, task, path, file, profile, NULL};
  mosaic_task_begin(task, _("Drawing the mosaic"), mosaic_layout_pixel_count(&layout));
  gboolean ok = format->write(&job, error) && mosaic_task_continues(task, error) && commit(&job, error);
  g_clear_pointer(&job.folder, mosaic_output_folder_free);
  return ok;
}
