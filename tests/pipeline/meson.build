workshop = files('workshop.c')
test_programs += {
  'album': [files('making.c', 'test-album.c'), workshop],
  'digests': [files('making.c', 'test-digests.c'), workshop],
  'layouts': [files('making.c', 'test-layouts.c'), workshop],
  'numbers': files('test-numbers.c'),
  'patterns': files('test-patterns.c'),
  'pipeline': [files('test-pipeline.c'), workshop],
  'project': [files('test-project.c'), workshop],
  'settings': files('test-settings.c'),
}
