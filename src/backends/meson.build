engine_sources += files('auto.c', 'backends.c', 'device-check.c')
