# watch.c comes between the backend and the driver.
watch = declare_dependency(sources: files('watch.c'), link_args: '-Wl,--wrap=mosaic_gpu_driver')
gpu_tests = {}
if has_cuda
  foreach name : ['bounds', 'search', 'faults']
    gpu_tests += {f'cuda-@name@': [f'test-@name@.c', []]}
  endforeach
endif

if has_nvcc
  # Not every toolkit links to its headers from its top folder.
  toolkit = import('fs').parent(import('fs').parent(run_command('realpath', nvcc.full_path(), check: true).stdout()))
  toolkit_headers = []
  foreach folder : ['include', 'targets' / build_machine.cpu_family() + '-linux' / 'include']
    toolkit_headers += ['-idirafter', toolkit / folder]
  endforeach
  test('cuda-driver', executable('test-cuda-driver', 'test-driver.c', c_args: toolkit_headers, dependencies: test_support))
endif

if cc.has_function('makecontext') and add_languages('cpp', required: false, native: false)
  # Its objects come before the engine's on the linker's command line, and so take the place of the engine's CUDA.
  simulator_includes = include_directories('simulator')
  simulator = declare_dependency(
    link_whole: static_library('gpu-simulator',
      cuda_sources, 'simulator/kernels.cc', 'simulator/driver.c', 'simulator/threads.c',
      cpp_args: ['-ffp-contract=off', '-fno-math-errno', '-Wno-unknown-pragmas'],
      dependencies: gio,
      include_directories: [simulator_includes, engine_includes],
      override_options: ['cpp_std=gnu++17'],
    ),
    include_directories: simulator_includes,
  )
  foreach name : ['bounds', 'search', 'faults', 'devices']
    gpu_tests += {f'simulated-@name@': [f'test-@name@.c', simulator]}
  endforeach
  # It takes minutes, so it is built only when asked for.
  executable('test-simulated-identity', '../match/test-identity.c',
    dependencies: [simulator, test_support],
    build_by_default: false,
  )
endif

foreach name, parts : gpu_tests
  program = executable('test-' + name, parts[0], 'gpu-jobs.c', dependencies: [parts[1], watch, test_support])
  test(name, program, env: test_environment, timeout: 900)
endforeach
