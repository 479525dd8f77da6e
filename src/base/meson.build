engine_sources += files('error.c', 'output-file.c', 'parallel.c', 'picture.c', 'task.c')
