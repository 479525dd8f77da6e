#include "image/svg.h"

#include <librsvg/rsvg.h>

/* Cairo's surfaces end at 32767 pixels. */
enum { PIECE_SIDE = 4096 };
/* What CSS means by an inch. */
#define DOTS_AN_INCH 96.0

/* Only later versions of librsvg offer g_autoptr under their own name. */
typedef RsvgHandle Drawing;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Drawing, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

/* The size that it asks for, or else that of its view box, or else as far as its shapes reach. */
static RsvgRectangle page_of(Drawing *drawing) {
  RsvgRectangle page = {0}, box;
  if (rsvg_handle_get_intrinsic_size_in_pixels(drawing, &page.width, &page.height))
    return page;
  gboolean has_box;
  rsvg_handle_get_intrinsic_dimensions(drawing, NULL, NULL, NULL, NULL, &has_box, &box);
  if (has_box)
    return (RsvgRectangle){0, 0, box.width, box.height};
  if (rsvg_handle_get_geometry_for_layer(drawing, NULL, &(RsvgRectangle){0, 0, 100, 100}, &box, NULL, NULL))
    return (RsvgRectangle){0, 0, box.x + box.width, box.y + box.height};
  return page;
}

static void copy_piece(cairo_surface_t *surface, MosaicRect piece, MosaicPicture *picture) {
  cairo_surface_flush(surface);
  for (int y = 0; y < piece.height; y++) {
    const guint32 *row =
        (const guint32 *)(cairo_image_surface_get_data(surface) + (gsize)y * cairo_image_surface_get_stride(surface));
    guint8 *target = mosaic_picture_at(picture, piece.x, piece.y + y);
    for (int x = 0; x < piece.width; x++, target += 4) {
      guint32 alpha = target[3] = row[x] >> 24;
      for (int band = 0; alpha && band < 3; band++)
        target[band] = (((row[x] >> (16 - 8 * band)) & 255) * 255 + alpha / 2) / alpha;
    }
  }
}

static gboolean draw_piece(Drawing *drawing, RsvgRectangle page, MosaicRect piece, MosaicPicture *picture,
                           GError **error) {
  g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, piece.width, piece.height);
  g_autoptr(cairo_t) cairo = cairo_create(surface);
  cairo_translate(cairo, -piece.x, -piece.y);
  cairo_scale(cairo, picture->width / page.width, picture->height / page.height);
  if (!rsvg_handle_render_document(drawing, cairo, &page, error))
    return FALSE;
  copy_piece(surface, piece, picture);
  return TRUE;
}

MosaicPicture *mosaic_svg_draw(GBytes *contents, int width, int height, GError **error) {
  /* With no base file, librsvg refuses every reference but those to data. */
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(contents);
  g_autoptr(Drawing) drawing = rsvg_handle_new_from_stream_sync(stream, NULL, RSVG_HANDLE_FLAGS_NONE, NULL, error);
  if (!drawing)
    return NULL;
  rsvg_handle_set_dpi(drawing, DOTS_AN_INCH);
  RsvgRectangle page = page_of(drawing);
  g_autoptr(MosaicPicture) picture = mosaic_picture_new(width, height, 4);
  for (int y = 0; page.width > 0 && page.height > 0 && y < height; y += PIECE_SIDE)
    for (int x = 0; x < width; x += PIECE_SIDE) {
      MosaicRect piece = {x, y, MIN(PIECE_SIDE, width - x), MIN(PIECE_SIDE, height - y)};
      if (!draw_piece(drawing, page, piece, picture, error))
        return NULL;
    }
  return g_steal_pointer(&picture);
}
