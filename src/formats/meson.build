engine_sources += files('binary.c', 'jpeg-codec.c', 'png-codec.c', 'vips-bridge.c')
foreach name : ['libdeflate', 'libexif', 'libjpeg', 'libpng']
  engine_dependencies += dependency(name, include_type: 'system')
endforeach
engine_sources += files('table.c')
