#include "image/lettering.h"

#include "mosaic/base.h"
#include "mosaic/i18n.h"

#include <pango/pangocairo.h>

/* Text is set at this size with no hinting, and then scaled, so that it has the same shape at every size. */
#define SET_PIXELS 256
#define LARGEST_SURFACE_SIDE 16384

static PangoFontDescription *describe_font(MosaicLettering lettering) {
  const char *usual = lettering.is_outline ? "Sans Bold" : "Sans";
  PangoFontDescription *font = pango_font_description_from_string(lettering.font ? lettering.font : usual);
  /* The last word of a family such as "Times New Roman" can pass for a style. */
  if (lettering.font && pango_font_map_get_family(pango_cairo_font_map_get_default(), lettering.font)) {
    pango_font_description_free(font);
    font = pango_font_description_new();
    pango_font_description_set_family(font, lettering.font);
  }
  pango_font_description_set_absolute_size(font, SET_PIXELS * PANGO_SCALE);
  return font;
}

static PangoLayout *set_text(MosaicLettering lettering) {
  PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  /* The user's language would choose among fonts. */
  pango_context_set_language(context, pango_language_from_string("en"));

  PangoLayout *layout = pango_layout_new(context);
  g_object_unref(context);
  g_autoptr(PangoFontDescription) font = describe_font(lettering);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  pango_layout_set_text(layout, lettering.text, -1);
  return layout;
}

static MosaicArea extent_of(PangoLayout *layout, gboolean of_ink) {
  PangoRectangle ink, lines;
  pango_layout_get_pixel_extents(layout, &ink, &lines);
  if (of_ink)
    return (MosaicArea){ink.x, ink.y, ink.width, ink.height};
  int left = MIN(ink.x, lines.x), right = MAX(ink.x + ink.width, lines.x + lines.width);
  int top = MIN(ink.y, lines.y), bottom = MAX(ink.y + ink.height, lines.y + lines.height);
  return (MosaicArea){left, top, right - left, bottom - top};
}

static gboolean is_installed(const char *family) {
  static const char *const general[] = {"sans", "sans-serif", "serif", "monospace", NULL};
  g_autofree char *lower = g_ascii_strdown(family, -1);
  g_autofree PangoFontFamily **families = NULL;
  int count;
  pango_font_map_list_families(pango_cairo_font_map_get_default(), &families, &count);
  for (int i = 0; i < count; i++)
    if (g_ascii_strcasecmp(pango_font_family_get_name(families[i]), family) == 0)
      return TRUE;
  return g_strv_contains(general, lower);
}

static gboolean check_font(MosaicLettering lettering, GError **error) {
  if (!lettering.font)
    return TRUE;
  g_autoptr(PangoFontDescription) font = g_utf8_validate(lettering.font, -1, NULL) ? describe_font(lettering) : NULL;
  if (font && pango_font_description_get_family(font) && is_installed(pango_font_description_get_family(font)))
    return TRUE;
  g_autofree char *name = mosaic_printable(lettering.font);
  return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                     _("The font “%s” is not installed. Install it, or choose one that “fc-list : family” lists."),
                     name);
}

gboolean mosaic_lettering_check(MosaicLettering lettering, GError **error) {
  g_autofree char *text = mosaic_printable(lettering.text);
  if (!g_utf8_validate(lettering.text, -1, NULL))
    return mosaic_fail(error, MOSAIC_ERROR_USAGE, _("“%s” is not valid text. Type it again, in UTF-8."), text);
  if (!check_font(lettering, error))
    return FALSE;
  g_autoptr(PangoLayout) layout = set_text(lettering);
  if (pango_layout_get_unknown_glyphs_count(layout) > 0)
    return mosaic_fail(error, MOSAIC_ERROR_INPUT,
                       _("No installed font has all the characters of “%s”. Install a font for that script."), text);
  MosaicArea ink = extent_of(layout, TRUE);
  return (ink.width > 0 && ink.height > 0) ||
         mosaic_fail(error, MOSAIC_ERROR_USAGE, _("“%s” has nothing to draw. Give some letters or numbers."), text);
}

double mosaic_lettering_aspect(MosaicLettering lettering) {
  g_autoptr(PangoLayout) layout = set_text(lettering);
  MosaicArea extent = extent_of(layout, lettering.is_outline);
  return MAX(extent.width, 1) / MAX(extent.height, 1);
}

static void draw_part(PangoLayout *layout, cairo_matrix_t placing, MosaicRect part, MosaicPicture *ink) {
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, part.width, part.height);
  cairo_t *cairo = cairo_create(surface);
  cairo_translate(cairo, -part.x, -part.y);
  cairo_transform(cairo, &placing);
  pango_cairo_show_layout(cairo, layout);
  cairo_destroy(cairo);
  cairo_surface_flush(surface);
  const guint8 *pixels = cairo_image_surface_get_data(surface);
  for (int y = 0; pixels && y < part.height; y++)
    memcpy(mosaic_picture_at(ink, part.x, part.y + y), pixels + (gsize)y * cairo_image_surface_get_stride(surface),
           part.width);
  cairo_surface_destroy(surface);
}

static double scale_to_fit(MosaicArea extent, MosaicArea box) {
  return MIN(box.width / MAX(extent.width, 1), box.height / MAX(extent.height, 1));
}

/* Breaks the text between words, if that makes it much larger. */
static void break_lines(PangoLayout *layout, MosaicArea box) {
  const double worthwhile = 1.3;
  MosaicArea unbroken = extent_of(layout, TRUE);
  double best = worthwhile * scale_to_fit(unbroken, box);
  int best_width = -1;
  for (int width = (int)MIN(unbroken.width, G_MAXINT / PANGO_SCALE); width > SET_PIXELS / 2; width = width * 4 / 5) {
    pango_layout_set_width(layout, width * PANGO_SCALE);
    double scale = scale_to_fit(extent_of(layout, TRUE), box);
    if (scale > best) {
      best = scale;
      best_width = width * PANGO_SCALE;
    }
  }
  pango_layout_set_width(layout, best_width);
}

MosaicPicture *mosaic_lettering_draw(MosaicLettering lettering, int width, int height, MosaicArea box) {
  g_autoptr(PangoLayout) layout = set_text(lettering);
  if (lettering.is_outline && !strchr(lettering.text, '\n'))
    break_lines(layout, box);
  MosaicArea extent = extent_of(layout, lettering.is_outline);
  double scale = scale_to_fit(extent, box);
  cairo_matrix_t placing = {.xx = scale,
                            .yy = scale,
                            .x0 = box.x + box.width / 2 - (extent.x + extent.width / 2) * scale,
                            .y0 = box.y + box.height / 2 - (extent.y + extent.height / 2) * scale};
  MosaicPicture *ink = mosaic_picture_new(width, height, 1);
  const int side = LARGEST_SURFACE_SIDE;
  for (int y = 0; scale > 0 && y < height; y += side)
    for (int x = 0; x < width; x += side)
      draw_part(layout, placing, (MosaicRect){x, y, MIN(side, width - x), MIN(side, height - y)}, ink);
  return ink;
}
