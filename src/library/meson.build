engine_sources += files('variants.c')
