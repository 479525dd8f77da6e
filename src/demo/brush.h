/* What the sample pictures are painted with. A picture is one unit high, and y runs down. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct {
  double red, green, blue;
} MosaicInk;

typedef struct {
  cairo_t *cairo;
  GRand *random;
  double width;
  double hue, saturation, value; /* the key colour, from which a picture's other colours derive */
} MosaicBrush;

MosaicInk mosaic_ink_hex(guint32 rgb);
MosaicInk mosaic_ink_mix(MosaicInk from, MosaicInk to, double share);

/* The key colour with its hue turned by `turn` degrees, in shadow (−1) or in light (1). */
MosaicInk mosaic_brush_tone(const MosaicBrush *brush, double light, double turn);
double mosaic_brush_random(MosaicBrush *brush, double low, double high);

/* These choose the paint. */
void mosaic_brush_ink(MosaicBrush *brush, MosaicInk ink, double alpha);
void mosaic_brush_dip(MosaicBrush *brush, double light, double turn);
void mosaic_brush_gradient(MosaicBrush *brush, double top, double bottom, const MosaicInk *inks, int count);
void mosaic_brush_fade(MosaicBrush *brush, double top, double bottom, MosaicInk above, MosaicInk below);

/* Moves the origin, scales and turns (in radians) until cairo_restore. */
void mosaic_brush_place(MosaicBrush *brush, double x, double y, double scale, double angle);

/* These fill a shape with the paint. */
void mosaic_brush_box(MosaicBrush *brush, double x, double y, double width, double height);
void mosaic_brush_disc(MosaicBrush *brush, double x, double y, double radius);
void mosaic_brush_oval(MosaicBrush *brush, double x, double y, double across, double down);
void mosaic_brush_triangle(MosaicBrush *brush, double x1, double y1, double x2, double y2, double x3, double y3);
/* From the origin along `angle`; widest at the share `belly` of its length. */
void mosaic_brush_petal(MosaicBrush *brush, double angle, double length, double width, double belly);
/* All that lies below a line that wanders about `level`. A `roughness` of 0.2 makes hills, and 0.55 crags. */
void mosaic_brush_ridge(MosaicBrush *brush, double level, double height, double roughness);
void mosaic_brush_cloud(MosaicBrush *brush, double x, double y, double size);

/* These bring their own paint. */
void mosaic_brush_glow(MosaicBrush *brush, double x, double y, double radius, MosaicInk ink, double alpha);
void mosaic_brush_stars(MosaicBrush *brush, int count, double lowest, double size);
