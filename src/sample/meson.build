engine_sources += files('cells.c', 'eye.c', 'reduction.c', 'row.c', 'tiles.c')
