engine_sources += files('error.c', 'i18n.c', 'memory.c', 'output-file.c', 'parallel.c', 'picture.c', 'task.c')
engine_sources += files('stretch.c')
