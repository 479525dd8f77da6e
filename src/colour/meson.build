engine_sources += files('correction.c', 'hue.c', 'lab.c', 'shift.c', 'tone.c', 'views.c')
