test_programs += {'shapes': files('test-shapes.c')}
test_programs += {'codecs': files('test-codecs.c')}
