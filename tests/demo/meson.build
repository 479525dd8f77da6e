test_programs += {'demo': files('test-demo.c')}
