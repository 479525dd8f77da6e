test_programs += {
  'render': files('scenes.c', 'test-render.c'),
  'render-coverage': files('scenes.c', 'test-coverage.c'),
}
if is_linux
  test_programs += {'render-read-ahead': files('scenes.c', 'test-read-ahead.c')}
endif
