test_programs += {
  'grid': files('test-grid.c'),
  'grid-layout': files('test-layout.c'),
}
