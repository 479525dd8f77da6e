engine_sources += files('absent.c')
