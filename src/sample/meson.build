engine_sources += files('cells.c', 'eye.c', 'photo-kinds.c', 'reduction.c', 'row.c', 'tiles.c')
