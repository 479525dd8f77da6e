test_programs += {'sample': files('test-sample.c'), 'variants': files('test-variants.c')}
