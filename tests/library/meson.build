foreach name : ['cache', 'crops', 'decode', 'drafts', 'draw', 'edit', 'folders', 'heads', 'looks', 'mil', 'originals']
  test_programs += {'library-' + name: files('test-@0@.c'.format(name))}
endforeach
foreach name : ['colour-spaces', 'odd-files', 'sidecars', 'svg']
  test_programs += {'library-' + name: files('decoding.c', 'test-@0@.c'.format(name))}
endforeach
if is_linux
  test_programs += {'library-commands': files('test-commands.c')}
endif
