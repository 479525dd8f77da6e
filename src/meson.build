# Each folder adds to these lists.
engine_sources = []
engine_parts = []
engine_dependencies = [gio, json_glib, vips, cc.find_library('m'), dependency('threads')]
engine_includes = include_directories('.', '../include')

subdir('platform')
subdir('base')
subdir('colour')
subdir('layout')
subdir('match')
subdir('cpu')
subdir('cuda')
subdir('formats')
subdir('image')
subdir('sources')
subdir('library')
subdir('sample')
subdir('render')
subdir('export')
subdir('backends')
subdir('demo')
subdir('settings')
subdir('pipeline')

configure_file(output: 'config.h', configuration: config)

engine_library = static_library('mosaic', engine_sources,
  dependencies: engine_dependencies,
  include_directories: engine_includes,
  link_whole: engine_parts,
  c_pch: 'base/precompiled.h',
)
engine = declare_dependency(
  link_with: engine_library,
  dependencies: engine_dependencies,
  include_directories: engine_includes,
)

subdir('cli')
# Its man page and completions are made by running it.
if host_machine.system() != 'windows' and meson.can_run_host_binaries()
  subdir('describe')
endif
