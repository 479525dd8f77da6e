engine_sources += files('backend.c', 'job.c', 'plan.c', 'reference.c')
engine_sources += files('board.c', 'match.c', 'variety.c')
