test_programs += {'shapes': files('test-shapes.c')}
