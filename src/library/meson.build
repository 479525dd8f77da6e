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
foreach name : ['lcms2', 'libxxhash']
  engine_dependencies += dependency(name, include_type: 'system')
endforeach

module_dir = get_option('libdir') / meson.project_name()
config.set_quoted('MOSAIC_MODULE_DIR_FROM_PROGRAM', '..' / module_dir)

# The detector is C++ and brings large libraries with it, so it is a module that is loaded on first use.
faces = get_option('faces')
dlib = disabler()
if not faces.disabled() and add_languages('cpp', required: faces, native: false)
  dlib = meson.get_compiler('cpp').find_library('dlib', has_headers: 'dlib/base64.h', required: faces, disabler: true)
endif
shared_module('mosaic-faces', 'face-module.cc',
  name_prefix: '',
  dependencies: dlib,
  include_directories: engine_includes,
  override_options: ['b_sanitize=none', 'debug=false', 'optimization=2'],
  install: true,
  install_dir: module_dir,
)
config.set10('MOSAIC_FACES_BUILT', not is_disabler(dlib))
