test_programs += {'base': files('test-base.c'), 'output-file': files('test-output-file.c')}
