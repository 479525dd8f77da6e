engine_sources += files(
  'cpu.c',
  'decide.c',
  'index.c',
  'kernels-portable.c',
  'penalties.c',
  'pruning.c',
  'search.c',
  'tile-order.c',
)

if host_machine.cpu_family() == 'x86_64'
  instruction_sets = {
    'avx2': ['-mavx2'],
    'avx512': ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mprefer-vector-width=512'],
  }
  foreach name, flags : instruction_sets
    engine_parts += static_library('kernels-' + name, 'kernels-' + name + '.c',
      c_args: flags,
      dependencies: gio,
      include_directories: engine_includes,
    )
  endforeach
endif
