test_support_library = static_library('test-support',
  files('support/backends.c', 'support/colours.c', 'support/jobs.c', 'support/optimum.c',
    'support/photos.c', 'support/support.c', 'support/textbook.c'),
  dependencies: [engine, cmocka],
)
test_support = declare_dependency(
  sources: program_parts,
  link_with: test_support_library,
  dependencies: [engine, cmocka],
  include_directories: include_directories('.'),
)
test_environment = environment(model_environment + {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
  'XDG_STATE_HOME': meson.current_build_dir() / 'state',
})

# Each folder adds its cmocka programs: name -> sources. Those that bring about a fault through Linux's own calls are
# built only there.
test_programs = {}
subdir('platform')
subdir('base')
subdir('colour')
subdir('layout')
subdir('match')
subdir('cuda')
subdir('formats')
subdir('image')
subdir('sources')
subdir('library')
subdir('sample')
subdir('render')
subdir('export')
subdir('demo')
subdir('pipeline')
subdir('cli')
if is_linux
  subdir('ui')
endif
subdir('fuzz')
if is_variable('describe')
  subdir('shipping')
endif

foreach name, sources : test_programs
  test(name, executable('test-' + name, sources, dependencies: test_support), env: test_environment, timeout: 900)
endforeach
