engine_sources += files(
  'cpu.c',
  'decide.c',
  'index.c',
  'kernels-portable.c',
  'penalties.c',
  'pruning.c',
  'scorer.c',
  'search.c',
  'tile-order.c',
)

foreach name, flags : instruction_sets
  engine_parts += static_library('kernels-' + name, 'kernels-' + name + '.c',
    c_args: flags,
    dependencies: gio,
    include_directories: engine_includes,
  )
endforeach
