engine_sources += files('focus.c', 'light-patch.c', 'relight.c')
engine_sources += files('details.c', 'known-profiles.c', 'xmp.c')
engine_sources += files('face-model.c', 'heads.c', 'network.c', 'onnx.c')

# Every photo of every test goes through these loops, which sanitizers or a debugging build would slow thirty times.
foreach name, flags : instruction_sets + {'portable': []}
  engine_parts += static_library('layers-' + name, 'layers-' + name + '.c',
    c_args: flags + '-fno-sanitize=all',
    override_options: ['optimization=3'],
    include_directories: engine_includes,
  )
endforeach

engine_sources += files('bmp-decoder.c', 'colour-tags.c', 'decoder.c', 'heif-decoder.c', 'heif-planes.c', 'jxl-decoder.c',
  'png-decoder.c', 'samples.c', 'srgb.c', 'svg.c', 'tiff-decoder.c')
foreach name, version : {'libheif': '1.15', 'libjxl': '0.7', 'libjxl_threads': '0.7', 'librsvg-2.0': '2.52'}
  engine_dependencies += dependency(name, version: '>= ' + version, include_type: 'system')
endforeach

libraw = dependency('libraw_r', version: '>= 0.20', required: get_option('raw'), include_type: 'system')
engine_sources += files('raw-decoder.c')
engine_dependencies += libraw
config.set10('MOSAIC_HAS_LIBRAW', libraw.found())

engine_sources += files('lettering.c', 'retouch.c')
engine_dependencies += dependency('pangocairo', version: '>= 1.50', include_type: 'system')
