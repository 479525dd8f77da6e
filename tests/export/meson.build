test_programs += {'export-deflate': files('test-deflate.c')}
foreach name : ['pdf', 'pictures', 'sizes', 'whole']
  test_programs += {'export-' + name: files('scenes.c', 'test-@0@.c'.format(name))}
endforeach
