engine_sources += files('face-model.c', 'heads.c', 'layers-portable.c', 'network.c', 'onnx.c')

foreach name, flags : instruction_sets
  engine_parts += static_library('layers-' + name, 'layers-' + name + '.c',
    c_args: flags,
    include_directories: engine_includes,
  )
endforeach
