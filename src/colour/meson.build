engine_sources += files('lab.c')
