foreach name : ['cache', 'commands', 'crops', 'decode', 'drafts', 'draw', 'edit', 'folders', 'heads', 'looks', 'mil', 'originals']
  test_programs += {'library-' + name: files('test-@0@.c'.format(name))}
endforeach
foreach name : ['colour-spaces', 'odd-files', 'sidecars', 'svg']
  test_programs += {'library-' + name: files('decoding.c', 'test-@0@.c'.format(name))}
endforeach
