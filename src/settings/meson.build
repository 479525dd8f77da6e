engine_sources += files('days.c', 'focus-text.c', 'paper.c', 'setting.c', 'settings.c', 'styles.c', 'table.c', 'typed.c')
