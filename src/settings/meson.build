engine_sources += files('setting.c', 'settings.c', 'table.c', 'typed.c')
