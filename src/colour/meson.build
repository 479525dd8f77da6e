engine_sources += files('lab.c')
engine_sources += files('hue.c')
engine_sources += files('shift.c')
