foreach name : ['cache', 'commands', 'crops', 'decode', 'draw', 'edit', 'folders', 'mil']
  test_programs += {'library-' + name: files('test-@0@.c'.format(name))}
endforeach
