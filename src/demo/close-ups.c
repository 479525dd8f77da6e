#include "demo/scenes.h"

#include <math.h>

/* Light from any side, with spots as from a lens out of focus. */
static void paint_backdrop(MosaicBrush *brush, double light) {
  double turn = mosaic_brush_random(brush, -15, 15);
  mosaic_brush_place(brush, 0.5, 0.5, 1, mosaic_brush_random(brush, 0, 2 * G_PI));
  mosaic_brush_fade(brush, -0.6, 0.6, mosaic_brush_tone(brush, light + 0.18, turn),
                    mosaic_brush_tone(brush, light - 0.18, -turn));
  cairo_paint(brush->cairo);
  cairo_restore(brush->cairo);
  mosaic_brush_ink(brush, mosaic_brush_tone(brush, 0.6, 0), 0.12);
  for (int i = 0; i < 9; i++) {
    double x = mosaic_brush_random(brush, 0, 1), y = mosaic_brush_random(brush, 0, 1);
    mosaic_brush_disc(brush, x, y, mosaic_brush_random(brush, 0.03, 0.11));
  }
}

/* Until cairo_restore, the subject has a radius of one, about the origin. */
static void place_subject(MosaicBrush *brush, double radius, double most_tilt) {
  double x = mosaic_brush_random(brush, 0.4, 0.6), y = mosaic_brush_random(brush, 0.4, 0.6);
  double scale = radius * mosaic_brush_random(brush, 0.85, 1.15);
  mosaic_brush_place(brush, x, y, scale, mosaic_brush_random(brush, -most_tilt, most_tilt));
}

void mosaic_paint_flower(MosaicBrush *brush) {
  int petals = g_rand_int_range(brush->random, 5, 15), layers = g_rand_int_range(brush->random, 2, 5);
  double belly = mosaic_brush_random(brush, 0.45, 0.8), turn = mosaic_brush_random(brush, -14, 14);
  paint_backdrop(brush, -0.25);
  place_subject(brush, 0.48, G_PI);
  for (int layer = 0; layer < layers; layer++) {
    double length = 1 - 0.65 * layer / layers;
    mosaic_brush_glow(brush, 0, 0, length * 1.5, mosaic_brush_tone(brush, -0.5, 0), 0.9);
    for (int i = 0; i < petals; i++) {
      mosaic_brush_dip(brush, 0.12 + 0.5 * layer / layers + mosaic_brush_random(brush, 0, 0.12), turn * layer);
      mosaic_brush_petal(brush, (2 * i + layer) * G_PI / petals, length, length * 4 / petals, belly);
    }
  }
  mosaic_brush_dip(brush, -0.55, 0);
  mosaic_brush_disc(brush, 0, 0, 0.22);
  mosaic_brush_ink(brush, mosaic_ink_hex(0xffd24a), 1);
  const double golden_angle = G_PI * (3 - sqrt(5));
  for (int seed = 1; seed <= 40; seed++) {
    double reach = 0.031 * sqrt(seed);
    mosaic_brush_disc(brush, reach * cos(seed * golden_angle), reach * sin(seed * golden_angle), 0.02);
  }
  cairo_restore(brush->cairo);
}

void mosaic_paint_leaves(MosaicBrush *brush) {
  const int fronds = 4, pairs = 9;
  paint_backdrop(brush, -0.2);
  place_subject(brush, 0.55, G_PI);
  for (int frond = 0; frond < fronds; frond++) {
    double bend = mosaic_brush_random(brush, -0.09, 0.09), side = (fronds - 1 - frond) * (frond % 2 ? 0.3 : -0.3);
    mosaic_brush_place(brush, -1, side, 1, side * 0.4 - bend * 4);
    mosaic_brush_dip(brush, -0.4 + 0.28 * frond, 8 * frond - 12);
    for (int pair = 0; pair < pairs; pair++) {
      double length = 0.62 - 0.045 * pair;
      mosaic_brush_box(brush, 0, -0.012, 0.21, 0.024);
      cairo_translate(brush->cairo, 0.2, 0);
      cairo_rotate(brush->cairo, bend);
      mosaic_brush_petal(brush, -0.9, length, length * 0.25, 0.45);
      mosaic_brush_petal(brush, 0.9, length, length * 0.25, 0.45);
    }
    mosaic_brush_petal(brush, 0, 0.3, 0.08, 0.45);
    cairo_restore(brush->cairo);
  }
  cairo_restore(brush->cairo);
}

static void paint_wing(MosaicBrush *brush, double angle, double length, double turn) {
  static const double lights[] = {-0.65, 0.25, 0.55, 0.8};
  static const double shares[] = {1, 0.88, 0.62, 0.36};
  for (gsize i = 0; i < G_N_ELEMENTS(lights); i++) {
    mosaic_brush_dip(brush, lights[i], i ? turn : 0);
    mosaic_brush_petal(brush, angle, length * shares[i], length * shares[i] * 0.68, 0.78);
  }
  mosaic_brush_disc(brush, 0.74 * length * cos(angle), 0.74 * length * sin(angle), 0.05);
}

void mosaic_paint_butterfly(MosaicBrush *brush) {
  double turn = mosaic_brush_random(brush, -50, 50), lift = mosaic_brush_random(brush, 0.45, 0.7);
  paint_backdrop(brush, 0.05);
  place_subject(brush, 0.4, 0.7);
  for (int side = 0; side < 2; side++) {
    paint_wing(brush, 0.8, 0.8, turn / 2);
    paint_wing(brush, -lift, 1.05, turn);
    mosaic_brush_dip(brush, -0.75, 0);
    cairo_move_to(brush->cairo, 0, -0.25);
    cairo_curve_to(brush->cairo, 0.03, -0.5, 0.1, -0.65, 0.2, -0.72);
    cairo_set_line_width(brush->cairo, 0.02);
    cairo_stroke(brush->cairo);
    cairo_scale(brush->cairo, -1, 1);
  }
  mosaic_brush_oval(brush, 0, 0.08, 0.055, 0.38);
  cairo_restore(brush->cairo);
}

void mosaic_paint_fish(MosaicBrush *brush) {
  double turn = mosaic_brush_random(brush, -55, 55), depth = mosaic_brush_random(brush, 0.36, 0.55);
  paint_backdrop(brush, -0.08);
  mosaic_brush_dip(brush, -0.4, 0);
  mosaic_brush_ridge(brush, 0.92, 0.06, 0.15);
  place_subject(brush, 0.36, 0.35);
  cairo_scale(brush->cairo, g_rand_boolean(brush->random) ? 1 : -1, 1);
  mosaic_brush_dip(brush, 0.3, turn);
  mosaic_brush_petal(brush, -2.1, depth + 0.42, 0.6, 0.5);
  mosaic_brush_petal(brush, 2.1, depth + 0.28, 0.4, 0.5);
  mosaic_brush_place(brush, -0.55, 0, 1, G_PI);
  mosaic_brush_petal(brush, 0.6, 0.7, 0.35, 0.55);
  mosaic_brush_petal(brush, -0.6, 0.7, 0.35, 0.55);
  cairo_restore(brush->cairo);
  for (int stripe = 0; stripe < 5; stripe++) {
    cairo_save(brush->cairo);
    cairo_arc(brush->cairo, 1.2, 0, 2 - 0.32 * stripe, 0, 2 * G_PI);
    cairo_clip(brush->cairo);
    mosaic_brush_dip(brush, stripe % 2 ? 0.88 : 0.45, turn);
    mosaic_brush_oval(brush, 0.1, 0, 0.78, depth);
    cairo_restore(brush->cairo);
  }
  mosaic_brush_dip(brush, -0.8, 0);
  mosaic_brush_disc(brush, 0.65, -0.07, 0.06);
  mosaic_brush_ink(brush, mosaic_brush_tone(brush, 0.9, 0), 0.5);
  for (int bubble = 0; bubble < 3; bubble++)
    mosaic_brush_disc(brush, 1.02 - 0.09 * (bubble % 2), -0.3 - 0.27 * bubble, 0.05 + 0.025 * bubble);
  cairo_restore(brush->cairo);
}

static void paint_slice(MosaicBrush *brush, double turn) {
  const int segments = 9;
  mosaic_brush_glow(brush, 0.1, 0.1, 1.7, mosaic_brush_tone(brush, -0.7, 0), 1);
  mosaic_brush_dip(brush, 0.1, turn);
  mosaic_brush_disc(brush, 0, 0, 1);
  mosaic_brush_dip(brush, 0.7, turn);
  mosaic_brush_disc(brush, 0, 0, 0.91);
  for (int i = 0; i < segments; i++) {
    mosaic_brush_dip(brush, mosaic_brush_random(brush, 0, 0.2), turn);
    cairo_rotate(brush->cairo, 2 * G_PI / segments);
    cairo_move_to(brush->cairo, 0.08, 0);
    cairo_arc(brush->cairo, 0.08, 0, 0.75, -G_PI / segments, G_PI / segments);
    cairo_fill(brush->cairo);
  }
}

void mosaic_paint_fruit(MosaicBrush *brush) {
  double angle = mosaic_brush_random(brush, 0, 2 * G_PI);
  paint_backdrop(brush, -0.05);
  for (int i = 0; i < 3; i++, angle += 2 * G_PI / 3) {
    double reach = 0.42 - 0.13 * i;
    mosaic_brush_place(brush, 0.5 + reach * cos(angle), 0.5 + reach * sin(angle), 0.24 + 0.05 * i, angle);
    paint_slice(brush, mosaic_brush_random(brush, -20, 20));
    cairo_restore(brush->cairo);
  }
}

void mosaic_paint_waves(MosaicBrush *brush) {
  int across = g_rand_int_range(brush->random, 2, 4), rings = g_rand_int_range(brush->random, 2, 4) * 2;
  double radius = 0.5 / across, slope = mosaic_brush_random(brush, -0.5, 0.5);
  for (int row = 0; row <= 4 * across + 1; row++)
    for (int column = 0; column <= across; column++) {
      double y = row * radius / 2, turn = mosaic_brush_random(brush, -16, 16);
      for (int ring = 0; ring < rings; ring++) {
        mosaic_brush_dip(brush, slope * (y - 0.5) + (ring % 2 ? -0.12 : 0.22), turn);
        mosaic_brush_disc(brush, (2 * column + row % 2) * radius, y, radius * (rings - ring) / rings);
      }
    }
}
