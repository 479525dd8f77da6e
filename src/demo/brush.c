#include "demo/brush.h"

#include <math.h>

#define RIDGE_SEGMENTS 64

/* A painter's shadows lean to violet, and lights to yellow. */
#define SHADOW_HUE 255
#define LIGHT_HUE 50
#define HUE_LEAN 0.25

MosaicInk mosaic_ink_hex(guint32 rgb) {
  return (MosaicInk){(rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0};
}

MosaicInk mosaic_ink_mix(MosaicInk from, MosaicInk to, double share) {
  return (MosaicInk){from.red + (to.red - from.red) * share, from.green + (to.green - from.green) * share,
                     from.blue + (to.blue - from.blue) * share};
}

/* How much a colour of `hue` holds of the primary at the hue `primary`. */
static double primary_share(double hue, double primary) {
  double share = 2 - fabs(remainder(hue - primary, 360)) / 60;
  return CLAMP(share, 0, 1);
}

MosaicInk mosaic_brush_tone(const MosaicBrush *brush, double light, double turn) {
  double amount = fabs(light), hue = brush->hue + turn;
  hue += remainder((light < 0 ? SHADOW_HUE : LIGHT_HUE) - hue, 360) * amount * HUE_LEAN;
  double saturation = brush->saturation + (light < 0 ? (1 - brush->saturation) * 0.5 : -brush->saturation) * amount;
  double value = light < 0 ? brush->value * (1 - amount) : MIN(brush->value + (1.25 - brush->value) * amount, 1);
  MosaicInk pure = {primary_share(hue, 0), primary_share(hue, 120), primary_share(hue, 240)};
  return mosaic_ink_mix((MosaicInk){0, 0, 0}, mosaic_ink_mix((MosaicInk){1, 1, 1}, pure, saturation), value);
}

double mosaic_brush_random(MosaicBrush *brush, double low, double high) {
  return g_rand_double_range(brush->random, low, high);
}

void mosaic_brush_ink(MosaicBrush *brush, MosaicInk ink, double alpha) {
  cairo_set_source_rgba(brush->cairo, ink.red, ink.green, ink.blue, alpha);
}

void mosaic_brush_dip(MosaicBrush *brush, double light, double turn) {
  mosaic_brush_ink(brush, mosaic_brush_tone(brush, light, turn), 1);
}

void mosaic_brush_gradient(MosaicBrush *brush, double top, double bottom, const MosaicInk *inks, int count) {
  cairo_pattern_t *gradient = cairo_pattern_create_linear(0, top, 0, bottom);
  for (int i = 0; i < count; i++)
    cairo_pattern_add_color_stop_rgb(gradient, i / (count - 1.0), inks[i].red, inks[i].green, inks[i].blue);
  cairo_set_source(brush->cairo, gradient);
  cairo_pattern_destroy(gradient);
}

void mosaic_brush_fade(MosaicBrush *brush, double top, double bottom, MosaicInk above, MosaicInk below) {
  mosaic_brush_gradient(brush, top, bottom, (MosaicInk[]){above, below}, 2);
}

void mosaic_brush_place(MosaicBrush *brush, double x, double y, double scale, double angle) {
  cairo_save(brush->cairo);
  cairo_translate(brush->cairo, x, y);
  cairo_scale(brush->cairo, scale, scale);
  cairo_rotate(brush->cairo, angle);
}

void mosaic_brush_box(MosaicBrush *brush, double x, double y, double width, double height) {
  cairo_rectangle(brush->cairo, x, y, width, height);
  cairo_fill(brush->cairo);
}

void mosaic_brush_disc(MosaicBrush *brush, double x, double y, double radius) {
  mosaic_brush_oval(brush, x, y, radius, radius);
}

void mosaic_brush_oval(MosaicBrush *brush, double x, double y, double across, double down) {
  mosaic_brush_place(brush, x, y, 1, 0);
  cairo_scale(brush->cairo, across, down);
  cairo_arc(brush->cairo, 0, 0, 1, 0, 2 * G_PI);
  cairo_restore(brush->cairo);
  cairo_fill(brush->cairo);
}

void mosaic_brush_triangle(MosaicBrush *brush, double x1, double y1, double x2, double y2, double x3, double y3) {
  cairo_move_to(brush->cairo, x1, y1);
  cairo_line_to(brush->cairo, x2, y2);
  cairo_line_to(brush->cairo, x3, y3);
  cairo_fill(brush->cairo);
}

void mosaic_brush_petal(MosaicBrush *brush, double angle, double length, double width, double belly) {
  double near = length * (belly - 0.25), far = length * (belly + 0.25);
  mosaic_brush_place(brush, 0, 0, 1, angle);
  cairo_move_to(brush->cairo, 0, 0);
  cairo_curve_to(brush->cairo, near, -width / 2, far, -width * 0.8, length, 0);
  cairo_curve_to(brush->cairo, far, width * 0.8, near, width / 2, 0, 0);
  cairo_restore(brush->cairo);
  cairo_fill(brush->cairo);
}

void mosaic_brush_ridge(MosaicBrush *brush, double level, double height, double roughness) {
  double rise[RIDGE_SEGMENTS + 1] = {0};
  for (int span = RIDGE_SEGMENTS / 4; span >= 1; span /= 2, height *= roughness) {
    double from = mosaic_brush_random(brush, -height, height);
    for (int start = 0; start <= RIDGE_SEGMENTS; start += span) {
      double to = mosaic_brush_random(brush, -height, height);
      for (int i = 0; i < span && start + i <= RIDGE_SEGMENTS; i++) {
        double share = (double)i / span;
        rise[start + i] += from + (to - from) * (roughness > 0.4 ? share : (1 - cos(share * G_PI)) / 2);
      }
      from = to;
    }
  }
  cairo_move_to(brush->cairo, 0, 1);
  for (int i = 0; i <= RIDGE_SEGMENTS; i++)
    cairo_line_to(brush->cairo, brush->width * i / RIDGE_SEGMENTS, level - rise[i]);
  cairo_line_to(brush->cairo, brush->width, 1);
  cairo_fill(brush->cairo);
}

void mosaic_brush_cloud(MosaicBrush *brush, double x, double y, double size) {
  static const double puffs[][2] = {{-0.75, 0.22}, {-0.35, 0.38}, {0.15, 0.5}, {0.7, 0.28}};
  for (gsize i = 0; i < G_N_ELEMENTS(puffs); i++) {
    cairo_new_sub_path(brush->cairo);
    cairo_arc(brush->cairo, x + puffs[i][0] * size, y - puffs[i][1] * size, puffs[i][1] * size, 0, 2 * G_PI);
  }
  mosaic_brush_box(brush, x - 0.75 * size, y - 0.25 * size, 1.45 * size, 0.25 * size);
}

void mosaic_brush_glow(MosaicBrush *brush, double x, double y, double radius, MosaicInk ink, double alpha) {
  cairo_pattern_t *glow = cairo_pattern_create_radial(x, y, 0, x, y, radius);
  for (int stop = 0; stop <= 4; stop++)
    cairo_pattern_add_color_stop_rgba(glow, stop / 4.0, ink.red, ink.green, ink.blue, alpha * pow(1 - stop / 4.0, 2));
  cairo_set_source(brush->cairo, glow);
  cairo_pattern_destroy(glow);
  mosaic_brush_disc(brush, x, y, radius);
}

void mosaic_brush_stars(MosaicBrush *brush, int count, double lowest, double size) {
  for (int i = 0; i < count; i++) {
    double x = mosaic_brush_random(brush, 0, brush->width), y = mosaic_brush_random(brush, 0, lowest);
    double brightness = mosaic_brush_random(brush, 0.3, 1);
    mosaic_brush_ink(brush, mosaic_ink_hex(0xfffbea), brightness * (1 - 0.7 * y / lowest));
    mosaic_brush_disc(brush, x, y, size * brightness);
  }
}
