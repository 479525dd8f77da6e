workshop = files('workshop.c')
test_programs += {
  'digests': [files('test-digests.c'), workshop],
  'numbers': files('test-numbers.c'),
  'pipeline': [files('test-pipeline.c'), workshop],
  'project': [files('test-project.c'), workshop],
  'settings': files('test-settings.c'),
}
