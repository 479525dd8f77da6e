engine_sources += files('paper.c', 'setting.c', 'settings.c', 'table.c', 'typed.c')
