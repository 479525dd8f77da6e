engine_sources += files(
  'canvas.c',
  'fetch.c',
  'field.c',
  'guide.c',
  'lines.c',
  'outline.c',
  'pyramid.c',
  'raster.c',
  'rectangles.c',
  'render.c',
  'shapes.c',
  'tile-cache.c',
)
