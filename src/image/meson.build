engine_sources += files('heads.c')
