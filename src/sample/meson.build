engine_sources += files('cells.c', 'eye.c', 'layout.c', 'row.c', 'tiles.c')
