engine_sources += files(
  'cache.c',
  'colours.c',
  'crop.c',
  'decode.c',
  'draw.c',
  'edit.c',
  'extract.c',
  'faces.c',
  'fingerprint.c',
  'groups.c',
  'import.c',
  'library.c',
  'lock.c',
  'mil.c',
  'mil-read.c',
  'mil-write.c',
  'parts.c',
  'pixels.c',
  'prepare.c',
  'record.c',
  'scan.c',
  'skips.c',
  'sniff.c',
  'srgb.c',
  'store.c',
  'variants.c',
)
engine_dependencies += dependency('dl')

module_dir = get_option('libdir') / meson.project_name()
config.set_quoted('MOSAIC_MODULE_DIR_FROM_PROGRAM', '..' / module_dir)
