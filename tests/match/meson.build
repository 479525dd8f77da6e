test_programs += {'identity': files('test-identity.c')}
