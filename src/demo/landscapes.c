#include "demo/scenes.h"

static gboolean is_night(const MosaicBrush *brush) {
  return brush->value < 0.55;
}

/* Returns the x of the sun or moon. */
static double paint_sky(MosaicBrush *brush, double horizon) {
  double turn = mosaic_brush_random(brush, -22, 22);
  mosaic_brush_fade(brush, 0, horizon, mosaic_brush_tone(brush, mosaic_brush_random(brush, -0.25, 0.15), turn),
                    mosaic_brush_tone(brush, is_night(brush) ? 0.25 : 0.5, -turn));
  cairo_paint(brush->cairo);
  if (is_night(brush))
    mosaic_brush_stars(brush, 40, horizon, 0.008);

  double x = mosaic_brush_random(brush, 0.2, 0.8), y = horizon * mosaic_brush_random(brush, 0.35, 0.85);
  double radius = mosaic_brush_random(brush, 0.07, 0.16) * (0.4 + 0.6 * brush->value);
  mosaic_brush_glow(brush, x, y, radius * 3, mosaic_brush_tone(brush, 0.8, 0), 0.7);
  mosaic_brush_dip(brush, 0.88, 0);
  mosaic_brush_disc(brush, x, y, radius);

  mosaic_brush_ink(brush, mosaic_brush_tone(brush, 0.75, turn), is_night(brush) ? 0.2 : 0.6);
  for (int clouds = g_rand_int_range(brush->random, 0, 3); clouds > 0; clouds--) {
    double cloud_x = mosaic_brush_random(brush, 0, 1), height = mosaic_brush_random(brush, 0.3, 0.7);
    mosaic_brush_cloud(brush, cloud_x, horizon * height, 0.24 - 0.2 * height);
  }
  return x;
}

void mosaic_paint_mountains(MosaicBrush *brush) {
  const int ranges = 4;
  double horizon = mosaic_brush_random(brush, 0.35, 0.68), roughness = g_rand_boolean(brush->random) ? 0.5 : 0.12;
  paint_sky(brush, horizon);
  for (int i = 0; i < ranges; i++) {
    double nearness = (double)i / ranges, level = horizon + (1.03 - horizon) * nearness, light = 0.03 - 0.7 * nearness;
    mosaic_brush_fade(brush, level - 0.1, level + 0.25, mosaic_brush_tone(brush, light - 0.12, 0),
                      mosaic_brush_tone(brush, light + 0.2, 0));
    mosaic_brush_ridge(brush, level, (0.06 + 0.2 * roughness) * (1 - 0.6 * nearness), roughness);
  }
}

static void paint_boat(MosaicBrush *brush, double x, double y, double size) {
  mosaic_brush_place(brush, x, y, size, -0.04);
  mosaic_brush_dip(brush, 0.9, 0);
  mosaic_brush_triangle(brush, 0, -1.3, 0, -0.08, -0.55, -0.08);
  mosaic_brush_dip(brush, 0.55, 40);
  mosaic_brush_triangle(brush, 0.06, -1.1, 0.06, -0.08, 0.5, -0.08);
  mosaic_brush_dip(brush, -0.75, 0);
  cairo_move_to(brush->cairo, -0.6, 0);
  cairo_curve_to(brush->cairo, -0.5, 0.27, 0.4, 0.27, 0.65, 0);
  cairo_fill(brush->cairo);
  cairo_restore(brush->cairo);
}

void mosaic_paint_sea(MosaicBrush *brush) {
  double horizon = mosaic_brush_random(brush, 0.4, 0.72), sun = paint_sky(brush, horizon);
  mosaic_brush_fade(brush, horizon, 1, mosaic_brush_tone(brush, -0.05, 0), mosaic_brush_tone(brush, -0.45, 0));
  mosaic_brush_box(brush, 0, horizon, 1, 1);
  for (int i = 0; i < 14; i++) {
    double nearness = (i + 0.5) / 14, x = sun + mosaic_brush_random(brush, -0.12, 0.12) * nearness;
    mosaic_brush_ink(brush, mosaic_brush_tone(brush, 0.8, 0), 0.8 - 0.6 * nearness);
    mosaic_brush_oval(brush, x, horizon + (1 - horizon) * nearness, mosaic_brush_random(brush, 0.04, 0.16), 0.007);
  }
  paint_boat(brush, sun + (sun < 0.5 ? 0.35 : -0.35), horizon + 0.12, mosaic_brush_random(brush, 0.18, 0.3));
}

static void paint_pine(MosaicBrush *brush, double x, double foot, double height) {
  mosaic_brush_box(brush, x - height * 0.025, foot - height * 0.2, height * 0.05, height * 0.4);
  for (int tier = 0; tier < 5; tier++) {
    double tip = foot - height * (1 - 0.14 * tier), reach = height * (0.09 + 0.04 * tier);
    mosaic_brush_triangle(brush, x, tip, x - reach, tip + height * 0.32, x + reach, tip + height * 0.32);
  }
}

void mosaic_paint_forest(MosaicBrush *brush) {
  double slope = mosaic_brush_random(brush, -0.3, 0.3);
  paint_sky(brush, 0.6);
  for (int row = 0; row < 3; row++) {
    double left = 0.66 + 0.15 * row - slope / 2;
    mosaic_brush_dip(brush, 0.05 - 0.32 * row, 0);
    mosaic_brush_triangle(brush, -1, left - slope, 2, left + 2 * slope, 0.5, 9);
    for (int tree = 0, trees = 11 - 4 * row; tree < trees; tree++) {
      double x = (tree + mosaic_brush_random(brush, 0, 1)) / trees;
      paint_pine(brush, x, left + slope * x, mosaic_brush_random(brush, 0.16, 0.26) * (1 + 0.6 * row));
    }
  }
}

static void paint_windows(MosaicBrush *brush, double left, double top, double width) {
  const double pitch = 0.04;
  mosaic_brush_ink(brush, mosaic_ink_hex(0xffe9a8), 0.8);
  for (int row = 1; top + row * pitch < 1; row++)
    for (int column = 0; (column + 1.4) * pitch < width; column++)
      if (mosaic_brush_random(brush, 0, 1) < 0.4)
        mosaic_brush_box(brush, left + (column + 0.5) * pitch, top + row * pitch, pitch * 0.4, pitch * 0.5);
}

static void paint_row_of_buildings(MosaicBrush *brush, int row) {
  double left = -0.03;
  while (left < 1) {
    double width = mosaic_brush_random(brush, 0.07, 0.13) * (1 + 0.4 * row);
    double top = mosaic_brush_random(brush, 0.35, 0.62) + 0.14 * row;
    mosaic_brush_dip(brush, 0.1 - 0.32 * row - mosaic_brush_random(brush, 0, 0.08), 0);
    mosaic_brush_box(brush, left, top, width + 0.002, 1);
    if (top < 0.42)
      mosaic_brush_triangle(brush, left, top, left + width / 2, top - 0.12, left + width, top);
    if (row == 2)
      paint_windows(brush, left, top, width);
    left += width;
  }
}

void mosaic_paint_city(MosaicBrush *brush) {
  paint_sky(brush, 0.65);
  for (int row = 0; row < 3; row++)
    paint_row_of_buildings(brush, row);
}

/* The half of the rings that starts at `angle`. */
static void paint_rings(MosaicBrush *brush, double angle) {
  for (int ring = 0; ring < 3; ring++) {
    cairo_save(brush->cairo);
    cairo_scale(brush->cairo, 1, 0.28);
    cairo_arc(brush->cairo, 0, 0, 1.35 + 0.17 * ring, angle, angle + G_PI);
    cairo_set_line_width(brush->cairo, 0.13);
    mosaic_brush_dip(brush, 0.7 - 0.2 * ring, 25);
    cairo_stroke(brush->cairo);
    cairo_restore(brush->cairo);
  }
}

void mosaic_paint_planet(MosaicBrush *brush) {
  double x = mosaic_brush_random(brush, 0.3, 0.7), y = mosaic_brush_random(brush, 0.3, 0.7);
  double radius = mosaic_brush_random(brush, 0.18, 0.32), tilt = mosaic_brush_random(brush, -0.7, 0.7);
  mosaic_brush_fade(brush, 0, 1, mosaic_brush_tone(brush, -0.55, 15), mosaic_brush_tone(brush, -0.15, -15));
  cairo_paint(brush->cairo);
  mosaic_brush_stars(brush, 60, 1, 0.009);
  mosaic_brush_glow(brush, x, y, radius * 2.2, mosaic_brush_tone(brush, 0.3, 0), 0.8);

  MosaicInk bands[11];
  for (gsize i = 0; i < G_N_ELEMENTS(bands); i++)
    bands[i] = mosaic_brush_tone(brush, mosaic_brush_random(brush, 0, 0.55) - 0.03 * i, i % 2 ? 25 : -10);
  mosaic_brush_place(brush, x, y, radius, tilt);
  paint_rings(brush, G_PI);
  mosaic_brush_gradient(brush, -1, 1, bands, G_N_ELEMENTS(bands));
  mosaic_brush_disc(brush, 0, 0, 1);
  cairo_save(brush->cairo);
  cairo_arc(brush->cairo, 0, 0, 1, 0, 2 * G_PI);
  cairo_clip(brush->cairo);
  mosaic_brush_glow(brush, 0.9, 0.7, 2, mosaic_brush_tone(brush, -0.8, 0), 1);
  cairo_restore(brush->cairo);
  paint_rings(brush, 0);
  cairo_restore(brush->cairo);
}
