#include "demo/scenes.h"

/* An envelope's top is at y = −1, its widest at 0 and its mouth here. */
#define MOUTH 1.4
#define MOUTH_RADIUS 0.2

/* The part of the envelope that lies right of a seam: −1 is its left edge, and 1 its right. */
static void trace_envelope(cairo_t *cairo, double seam) {
  cairo_move_to(cairo, 0, -1);
  cairo_curve_to(cairo, 0.58 * seam, -1, seam, -0.58, seam, -0.05);
  cairo_curve_to(cairo, seam, 0.55, 0.45 * seam, 0.95, MOUTH_RADIUS * seam, MOUTH);
  cairo_line_to(cairo, MOUTH_RADIUS, MOUTH);
  cairo_curve_to(cairo, 0.45, 0.95, 1, 0.55, 1, -0.05);
  cairo_curve_to(cairo, 1, -0.58, 0.58, -1, 0, -1);
}

static void paint_basket(MosaicBrush *brush, MosaicInk ink) {
  mosaic_brush_ink(brush, ink, 1);
  cairo_set_line_width(brush->cairo, 0.025);
  for (int side = -1; side <= 1; side += 2) {
    cairo_move_to(brush->cairo, side * (MOUTH_RADIUS - 0.02), MOUTH);
    cairo_line_to(brush->cairo, side * 0.13, MOUTH + 0.2);
  }
  cairo_stroke(brush->cairo);
  mosaic_brush_box(brush, -MOUTH_RADIUS, MOUTH - 0.03, 2 * MOUTH_RADIUS, 0.06);
  mosaic_brush_box(brush, -0.16, MOUTH + 0.19, 0.32, 0.24);
}

static void paint_balloon_at(MosaicBrush *brush, double x, double y, double radius, const MosaicInk *panels,
                             int count) {
  const MosaicInk shadow = mosaic_ink_hex(0x1d0f33);
  mosaic_brush_place(brush, x, y, radius, 0.06);
  for (int i = 0; i < count; i++) {
    double across = 2.0 * i / count - 1;
    trace_envelope(brush->cairo, across * (1.25 - 0.25 * across * across));
    MosaicInk lit = mosaic_ink_mix(panels[i], mosaic_ink_hex(0xffffff), 0.25);
    MosaicInk shaded = mosaic_ink_mix(panels[i], shadow, 0.45);
    mosaic_brush_gradient(brush, -1, MOUTH, (MosaicInk[]){lit, panels[i], panels[i], shaded}, 4);
    cairo_fill(brush->cairo);
  }
  paint_basket(brush, shadow);
  cairo_restore(brush->cairo);
}

void mosaic_paint_balloon(MosaicBrush *brush) {
  double x = mosaic_brush_random(brush, 0.3, 0.7), turn = mosaic_brush_random(brush, 30, 180);
  mosaic_brush_fade(brush, 0, 1, mosaic_brush_tone(brush, -0.15, 0), mosaic_brush_tone(brush, 0.3, 0));
  cairo_paint(brush->cairo);
  mosaic_brush_ink(brush, mosaic_brush_tone(brush, 0.75, 0), 0.45);
  mosaic_brush_cloud(brush, 1 - x, 0.9, 0.28);
  mosaic_brush_cloud(brush, x < 0.5 ? 0.85 : 0.15, 0.3, 0.16);
  MosaicInk panels[7];
  for (gsize i = 0; i < G_N_ELEMENTS(panels); i++)
    panels[i] = i % 2 ? mosaic_brush_tone(brush, 0.8, 0) : mosaic_brush_tone(brush, 0.15, turn);
  paint_balloon_at(brush, x, 0.36, mosaic_brush_random(brush, 0.17, 0.26), panels, G_N_ELEMENTS(panels));
}

/* Room for the longest list of colours in the main picture. */
typedef struct {
  MosaicInk inks[7];
  int count;
} Palette;

/* `colours` ends with 0. */
static Palette palette_of(const guint32 *colours) {
  Palette palette = {0};
  for (; colours[palette.count]; palette.count++)
    palette.inks[palette.count] = mosaic_ink_hex(colours[palette.count]);
  return palette;
}
#define PALETTE(...) palette_of((const guint32[]){__VA_ARGS__, 0})

static void paint_sunset(MosaicBrush *brush) {
  Palette sky = PALETTE(0x0d1450, 0x14348c, 0x2a68c4, 0x9a7fd0, 0xff7f8a, 0xffa94d, 0xffd86b);
  mosaic_brush_gradient(brush, 0, 0.8, sky.inks, sky.count);
  cairo_paint(brush->cairo);
  mosaic_brush_stars(brush, 160, 0.3, 0.002);
  mosaic_brush_glow(brush, 1.13, 0.64, 0.6, mosaic_ink_hex(0xffc24a), 1);
  mosaic_brush_ink(brush, mosaic_ink_hex(0xfffbe0), 1);
  mosaic_brush_disc(brush, 1.13, 0.64, 0.125);

  static const guint32 ranges[][2] = {{0xc23a78, 0xff7a6b}, {0x5c2382, 0xb0428f}, {0x16103f, 0x1b2a66}};
  for (gsize i = 0; i < G_N_ELEMENTS(ranges); i++) {
    double level = 0.77 + 0.08 * i;
    mosaic_brush_fade(brush, level - 0.05, level + 0.12, mosaic_ink_hex(ranges[i][0]), mosaic_ink_hex(ranges[i][1]));
    mosaic_brush_ridge(brush, level, 0.06, 0.55);
  }
}

void mosaic_paint_main_picture(MosaicBrush *brush) {
  paint_sunset(brush);
  Palette far = PALETTE(0x0fc2b0, 0xf2fff8, 0x0fc2b0, 0xf2fff8, 0x0a8f96);
  paint_balloon_at(brush, 1.27, 0.19, 0.105, far.inks, far.count);
  Palette farthest = PALETTE(0xf5324b, 0xffe9b8, 0xf5324b);
  paint_balloon_at(brush, 0.97, 0.27, 0.06, farthest.inks, farthest.count);
  Palette rainbow = PALETTE(0xe81e3c, 0xff7a14, 0xffd91f, 0xfff8e6, 0x35c94a, 0x12bfe0, 0xe0309c);
  paint_balloon_at(brush, 0.48, 0.31, 0.265, rainbow.inks, rainbow.count);
}
