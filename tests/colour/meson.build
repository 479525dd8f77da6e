test_programs += {
  'bound': files('test-bound.c'),
  'colour': files('test-colour.c'),
}
