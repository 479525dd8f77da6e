# Each has its harness in fuzz-NAME.c, and its first inputs and past findings in seeds/NAME/.
harnesses = [
  'mcs',
  'cache',
  'mil',
  'project',
  'values',
]

fuzz_support = static_library('fuzz-support', 'fuzz.c', get_option('fuzz') ? [] : 'replay.c', dependencies: test_support)
fuzzers = []
foreach name : harnesses
  fuzzers += executable('fuzz-' + name, 'fuzz-@0@.c'.format(name),
    dependencies: test_support,
    link_with: fuzz_support,
    link_args: get_option('fuzz') ? '-fsanitize=fuzzer' : [],
  )
  if not get_option('fuzz')
    test('seeds-' + name, fuzzers[-1], args: meson.current_source_dir() / 'seeds' / name, env: test_environment)
  endif
endforeach
