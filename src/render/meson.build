engine_sources += files(
  'canvas.c',
  'fetch.c',
  'field.c',
  'guide.c',
  'lines.c',
  'outline.c',
  'raster.c',
  'rectangles.c',
  'render.c',
  'shapes.c',
  'stretch.c',
  'tile-cache.c',
)
