test_programs += {'backends': files('test-backends.c'), 'identity': files('test-identity.c')}
test_programs += {'assign': files('puzzle.c', 'test-assign.c'), 'variety': files('puzzle.c', 'test-variety.c')}
