engine_sources += files(
  'deflate.c',
  'drawing.c',
  'exif.c',
  'export.c',
  'index.c',
  'jpeg.c',
  'output-folder.c',
  'pdf.c',
  'png.c',
  'profile.c',
  'sheet.c',
  'shown.c',
  'stream.c',
  'test-sheet.c',
  'tiff.c',
  'video-encoder.c',
  'video-path.c',
  'video.c',
  'webp.c',
)

foreach name : ['lcms2', 'libdeflate', 'libjpeg', 'libwebp', 'libwebpmux', 'zlib']
  engine_dependencies += dependency(name, include_type: 'system')
endforeach
engine_dependencies += dependency('libtiff-4', version: '>= 4.5', include_type: 'system')

# The zoomable page carries a copy of Leaflet, which is taken from the system now.
have_page = get_option('page').require(
  import('fs').exists(get_option('leaflet_dir') / 'leaflet.min.js'),
  error_message: 'install Leaflet (libjs-leaflet), or set leaflet_dir',
).allowed()
config.set10('MOSAIC_HAVE_PAGE', have_page)
summary('Zoomable page', have_page, bool_yn: true)
if have_page
  leaflet_licence = import('fs').copyfile(get_option('leaflet_licence'), 'leaflet-licence.txt')
  engine_sources += files('deep-zoom.c', 'page-checksums.c', 'page-data.c', 'page-photos.c', 'page.c')
  engine_sources += import('gnome').compile_resources('viewer-resources', 'viewer/viewer.gresource.xml',
    c_name: 'mosaic_viewer',
    source_dir: ['viewer', meson.current_build_dir(), get_option('leaflet_dir')],
    dependencies: leaflet_licence,
  )
endif
