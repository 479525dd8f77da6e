test_programs += {'export-deflate': files('test-deflate.c')}
foreach name : ['pdf', 'pictures', 'sizes', 'whole'] + (is_linux ? ['full-disk'] : [])
  test_programs += {'export-' + name: files('scenes.c', 'test-@0@.c'.format(name))}
endforeach

python = is_linux ? find_program('python3', required: false) : disabler()
if python.found()
  test('export-print', python, args: ['-B', files('test_print.py'), mosaic_cli], env: test_environment, timeout: 900)
endif
if have_page and python.found()
  test('export-page', python, args: ['-B', files('test_page.py'), mosaic_cli], env: test_environment, suite: 'browser',
    timeout: 900)
endif
