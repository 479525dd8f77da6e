engine_sources += files('binary.c', 'jpeg-codec.c', 'png-codec.c', 'vips-bridge.c')
foreach name : ['libdeflate', 'libexif', 'libjpeg', 'libpng']
  engine_dependencies += dependency(name, include_type: 'system')
endforeach
engine_sources += files('table.c')
engine_sources += files('mcs.c', 'shapes.c')

shapes_folder = meson.project_source_root() / 'data/shapes'
engine_sources += import('gnome').compile_resources('shape-resources', shapes_folder / 'shapes.gresource.xml',
  source_dir: shapes_folder,
  c_name: 'mosaic_shapes',
)
