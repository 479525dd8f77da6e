cli_test_library = static_library('cli-test-support', 'program.c', workshop,
  is_linux ? 'conditions-linux.c' : 'conditions-elsewhere.c',
  dependencies: test_support,
)
cli_tests = ['generate', 'render', 'identity', 'choosing', 'holds', 'masks', 'usage', 'limits', 'overwriting', 'shape']
foreach name : cli_tests + (is_linux ? ['faults'] : [])
  test('cli-' + name,
    executable('test-cli-' + name, 'test-@0@.c'.format(name), link_with: cli_test_library, dependencies: test_support),
    depends: mosaic_cli, env: test_environment, timeout: 900,
  )
endforeach

if is_variable('describe')
  # `ninja update-options` mends it.
  test('options-page', find_program('diff'), args: ['-u', kept_options_page, options_page])
endif
