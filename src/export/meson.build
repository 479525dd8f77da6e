engine_sources += files('canvas.c', 'export.c', 'jpeg.c', 'layout.c', 'paper.c', 'pdf.c', 'png.c', 'tiff.c', 'webp.c')

foreach name : ['libdeflate', 'libjpeg', 'libwebp', 'libwebpmux', 'zlib']
  engine_dependencies += dependency(name, include_type: 'system')
endforeach
engine_dependencies += dependency('libtiff-4', version: '>= 4.5', include_type: 'system')
