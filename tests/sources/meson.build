source_tests = {'archives': libarchive.found(), 'takeout': libarchive.found(), 'apple': sqlite.found(), 'raw': libraw.found(),
  'video': true, 'details': true}
foreach name, is_built : source_tests
  if is_built
    test_programs += {'sources-' + name: files('checks.c', 'test-@0@.c'.format(name))
      + (name in ['archives', 'takeout'] ? files('packing.c') : [])}
  endif
endforeach
