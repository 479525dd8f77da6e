engine_sources += files('focus-text.c', 'paper.c', 'setting.c', 'settings.c', 'styles.c', 'table.c', 'typed.c')
