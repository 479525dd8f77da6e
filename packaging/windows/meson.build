# What Windows reads from a program's file: its icon, its version and its manifest.
windows_icon = custom_target(
  input: meson.project_source_root() / 'data/icons/hicolor/scalable/apps' / application_id + '.svg',
  output: 'mosaic.ico',
  command: [find_program('draw-icon'), '@INPUT@', '@OUTPUT@'],
)
windows_resource_script = configure_file(input: 'mosaic.rc.in', output: '@BASENAME@',
  configuration: {'VERSION': meson.project_version(), 'NUMBERS': meson.project_version().replace('.', ',')},
)
windows_resources = import('windows').compile_resources(windows_resource_script,
  depends: windows_icon,
  depend_files: 'mosaic.manifest',
  include_directories: include_directories('.'),
)
