#include "model/viewport.h"

#include <math.h>

enum { MARGIN = 24 };

static double scale_to_fit(const AppViewport *viewport, double width, double height) {
  double margin = MIN(MARGIN, MIN(viewport->width, viewport->height) / 32);
  return MIN((viewport->width - 2 * margin) / width, (viewport->height - 2 * margin) / height);
}

static double least_scale(const AppViewport *viewport) {
  return scale_to_fit(viewport, viewport->sheet.width, viewport->sheet.height);
}

static double allowed_scale(const AppViewport *viewport, double scale) {
  double one_cell = scale_to_fit(viewport, viewport->smallest_cell, viewport->smallest_cell);
  double drawable = (double)MOSAIC_MAX_OUTPUT_SIDE / MAX(viewport->picture_width, viewport->picture_height);
  return MAX(MIN(scale, MIN(one_cell, drawable)), least_scale(viewport));
}

static double allowed_centre(double centre, double start, double length, double view_side, double scale) {
  double half = (view_side / 2 - MARGIN) / scale;
  return 2 * half >= length ? start + length / 2 : CLAMP(centre, start + half, start + length - half);
}

static gboolean is_empty(const AppViewport *viewport) {
  return viewport->width <= 0 || viewport->height <= 0 || viewport->picture_width <= 0;
}

static void settle(AppViewport *viewport) {
  if (is_empty(viewport))
    return;
  double least = least_scale(viewport);
  viewport->scale = viewport->fitted ? least : allowed_scale(viewport, viewport->scale);
  viewport->fitted = viewport->scale <= least * (1 + 1e-9);
  MosaicArea sheet = viewport->sheet;
  if (viewport->fitted) {
    viewport->centre = (AppPoint){sheet.x + sheet.width / 2, sheet.y + sheet.height / 2};
    return;
  }
  viewport->centre.x = allowed_centre(viewport->centre.x, sheet.x, sheet.width, viewport->width, viewport->scale);
  viewport->centre.y = allowed_centre(viewport->centre.y, sheet.y, sheet.height, viewport->height, viewport->scale);
}

void app_viewport_resize(AppViewport *viewport, double width, double height) {
  viewport->width = width;
  viewport->height = height;
  settle(viewport);
}

void app_viewport_set_picture(AppViewport *viewport, int width, int height, double smallest_cell) {
  if (width != viewport->picture_width || height != viewport->picture_height) {
    viewport->fitted = TRUE;
    viewport->sheet = (MosaicArea){0, 0, width, height};
  }
  viewport->picture_width = width;
  viewport->picture_height = height;
  viewport->smallest_cell = smallest_cell;
  settle(viewport);
}

void app_viewport_set_sheet(AppViewport *viewport, MosaicArea sheet) {
  viewport->sheet = sheet;
  settle(viewport);
}

void app_viewport_fit(AppViewport *viewport) {
  viewport->fitted = TRUE;
  settle(viewport);
}

void app_viewport_zoom(AppViewport *viewport, double factor, AppPoint anchor) {
  if (is_empty(viewport))
    return;
  AppPoint held = app_viewport_to_picture(viewport, anchor);
  viewport->scale = allowed_scale(viewport, viewport->scale * factor);
  viewport->centre.x = held.x - (anchor.x - viewport->width / 2) / viewport->scale;
  viewport->centre.y = held.y - (anchor.y - viewport->height / 2) / viewport->scale;
  viewport->fitted = FALSE;
  settle(viewport);
}

void app_viewport_pan(AppViewport *viewport, double right, double down) {
  if (is_empty(viewport))
    return;
  viewport->centre.x += right / viewport->scale;
  viewport->centre.y += down / viewport->scale;
  settle(viewport);
}

static double overhang(double start, double length, double view_side) {
  if (length > view_side - 2 * MARGIN)
    return start + (length - view_side) / 2;
  return MIN(start - MARGIN, 0) + MAX(start + length + MARGIN - view_side, 0);
}

void app_viewport_reveal(AppViewport *viewport, MosaicArea area) {
  MosaicArea seen = app_viewport_to_view(viewport, area);
  app_viewport_pan(viewport, overhang(seen.x, seen.width, viewport->width),
                   overhang(seen.y, seen.height, viewport->height));
}

void app_viewport_frame(AppViewport *viewport, MosaicArea area) {
  viewport->scale = scale_to_fit(viewport, area.width, area.height);
  viewport->centre = (AppPoint){area.x + area.width / 2, area.y + area.height / 2};
  viewport->fitted = FALSE;
  settle(viewport);
}

AppViewport app_viewport_between(const AppViewport *from, const AppViewport *to, double progress) {
  AppViewport between = *to;
  if (progress >= 1 || is_empty(from))
    return between;
  between.scale = from->scale * pow(to->scale / from->scale, progress);
  double span = 1 / to->scale - 1 / from->scale;
  double travelled = fabs(span * to->scale) < 1e-6 ? progress : (1 / between.scale - 1 / from->scale) / span;
  between.centre.x = from->centre.x + (to->centre.x - from->centre.x) * travelled;
  between.centre.y = from->centre.y + (to->centre.y - from->centre.y) * travelled;
  return between;
}

AppPoint app_viewport_to_picture(const AppViewport *viewport, AppPoint point) {
  return (AppPoint){viewport->centre.x + (point.x - viewport->width / 2) / viewport->scale,
                    viewport->centre.y + (point.y - viewport->height / 2) / viewport->scale};
}

MosaicArea app_viewport_to_view(const AppViewport *viewport, MosaicArea area) {
  return (MosaicArea){(area.x - viewport->centre.x) * viewport->scale + viewport->width / 2,
                      (area.y - viewport->centre.y) * viewport->scale + viewport->height / 2,
                      area.width * viewport->scale, area.height * viewport->scale};
}

static MosaicRect device_placement(const AppViewport *viewport, int device_scale) {
  MosaicArea exact =
      app_viewport_to_view(viewport, (MosaicArea){0, 0, viewport->picture_width, viewport->picture_height});
  return (MosaicRect){lround(exact.x * device_scale), lround(exact.y * device_scale),
                      MAX(lround(exact.width * device_scale), 1), MAX(lround(exact.height * device_scale), 1)};
}

MosaicArea app_viewport_placement(const AppViewport *viewport, int device_scale) {
  MosaicRect device = device_placement(viewport, device_scale);
  double pixel = 1.0 / device_scale;
  return (MosaicArea){device.x * pixel, device.y * pixel, device.width * pixel, device.height * pixel};
}

AppRaster app_viewport_raster(const AppViewport *viewport, int device_scale) {
  if (is_empty(viewport))
    return (AppRaster){0};
  MosaicRect device = device_placement(viewport, device_scale);
  int left = MAX(-device.x, 0), top = MAX(-device.y, 0);
  int right = MIN(device.width, (int)ceil(viewport->width * device_scale) - device.x);
  int bottom = MIN(device.height, (int)ceil(viewport->height * device_scale) - device.y);
  return (AppRaster){device.width, device.height, {left, top, MAX(right - left, 0), MAX(bottom - top, 0)}};
}
