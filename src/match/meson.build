engine_sources += files('backend.c', 'job.c', 'plan.c', 'reference.c')
