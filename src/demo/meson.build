engine_sources += files('balloons.c', 'brush.c', 'close-ups.c', 'demo.c', 'landscapes.c')
engine_dependencies += dependency('cairo', include_type: 'system')
