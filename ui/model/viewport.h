/* Which part of the main picture a view shows. "Picture" coordinates are its pixels; "view" ones are the widget's. */
#pragma once

#include "mosaic.h"

typedef struct {
  double x, y;
} AppPoint;

typedef struct {
  double width, height; /* of the view */
  double picture_width, picture_height;
  MosaicArea sheet;     /* what can be looked at: the picture, or its paper */
  double smallest_cell; /* zooming stops when a cell of this side fills the view */
  double scale;
  AppPoint centre; /* the point of the picture in the middle of the view */
  gboolean fitted; /* it shows the whole picture, and goes on doing so when a size changes */
} AppViewport;

/* The mosaic at one size in device pixels, and the part of it that is wanted. */
typedef struct {
  int width, height;
  MosaicRect region;
} AppRaster;

void app_viewport_resize(AppViewport *viewport, double width, double height);
/* A picture of another size starts fitted, and is its own sheet. */
void app_viewport_set_picture(AppViewport *viewport, int width, int height, double smallest_cell);
void app_viewport_set_sheet(AppViewport *viewport, MosaicArea sheet);

void app_viewport_fit(AppViewport *viewport);
/* What lies under `anchor`, a point of the view, stays there as far as the edges allow. */
void app_viewport_zoom(AppViewport *viewport, double factor, AppPoint anchor);
void app_viewport_pan(AppViewport *viewport, double right, double down);
/* Pans as little as it takes to bring an area of the picture into view. */
void app_viewport_reveal(AppViewport *viewport, MosaicArea area);
/* Zooms and pans until an area of the picture fills the view. */
void app_viewport_frame(AppViewport *viewport, MosaicArea area);

/* A view on the way between two others, such that the point which they share stands still. */
AppViewport app_viewport_between(const AppViewport *from, const AppViewport *to, double progress);

AppPoint app_viewport_to_picture(const AppViewport *viewport, AppPoint point);
MosaicArea app_viewport_to_view(const AppViewport *viewport, MosaicArea area);

/* Where the whole picture lies in the view, on the edges of device pixels. */
MosaicArea app_viewport_placement(const AppViewport *viewport, int device_scale);
AppRaster app_viewport_raster(const AppViewport *viewport, int device_scale);
