cuda_sources = files('backend.c', 'bases.c', 'decide.c', 'devices.c', 'job.c', 'layout.c', 'link.c', 'scorer.c', 'search.c')
ready_made = get_option('cuda').allowed() ? get_option('gpu_kernels') : ''
has_nvcc = false
if ready_made == ''
  nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', native: true, required: get_option('cuda'))
  has_nvcc = nvcc.found()
endif
has_cuda = has_nvcc or ready_made != ''
if not has_cuda
  engine_sources += files('absent.c')
  subdir_done()
endif

# nvcc makes only the GPU's code, which is the same for every system.
fatbins = []
if has_nvcc
  glib_includes = run_command(find_program('pkg-config', native: true), '--cflags-only-I', 'glib-2.0', check: true).stdout()
  nvcc_arguments = [
    '-std=c++17', '-lineinfo', '-Xfatbin=-compress-all',
    '-I' + meson.project_source_root() / 'src',
    '-I' + meson.project_source_root() / 'include',
    glib_includes.replace('-I', '-isystem=').split(),
    get_option('werror') ? ['-Werror=all-warnings'] : [],
  ]

  # Machine code for each architecture that this nvcc knows, and PTX of the oldest for all others.
  known_architectures = run_command(nvcc, '--list-gpu-code', check: true).stdout().split()
  architectures = get_option('gpu_architectures')
  foreach architecture : architectures
    if 'sm_' + architecture in known_architectures
      nvcc_arguments += '-gencode=arch=compute_@0@,code=sm_@0@'.format(architecture)
    endif
  endforeach
  nvcc_arguments += '-gencode=arch=compute_@0@,code=compute_@0@'.format(architectures[0])

  foreach name, arithmetic : {'kernels': '--fmad=false', 'bound': '--use_fast_math'}
    fatbins += custom_target(
      input: name + '.cu',
      output: name + '.fatbin',
      depfile: name + '.d',
      command: [nvcc, nvcc_arguments, arithmetic, '-MD', '-MF', '@DEPFILE@', '-fatbin', '@INPUT@', '-o', '@OUTPUT@'],
    )
  endforeach
  release = run_command(nvcc, '--version', check: true).stdout().split('release ')[1]
  configure_file(output: 'toolkit.h', configuration: {'MOSAIC_CUDA_MAJOR': release.split('.')[0].to_int()})
else
  foreach name : ['kernels', 'bound']
    fatbins += import('fs').copyfile(ready_made / name + '.fatbin')
  endforeach
  configure_file(input: ready_made / 'toolkit.h', output: 'toolkit.h', copy: true)
endif

# The driver's library, and the environment variable that names its folder unless the loader is to search.
driver_place = host_machine.system() == 'windows' ? ['System32/nvcuda.dll', 'SystemRoot'] : ['libcuda.so.1', '']
configure_file(output: 'driver-place.h', configuration: {
  'MOSAIC_DRIVER_FILE': '"@0@"'.format(driver_place[0]),
  'MOSAIC_DRIVER_ROOT_VARIABLE': '"@0@"'.format(driver_place[1]),
})

engine_sources += import('gnome').compile_resources('code-resources', 'code.gresource.xml',
  dependencies: fatbins,
  c_name: 'mosaic_gpu_code',
)
engine_sources += cuda_sources + files('code.c', 'driver.c')
engine_dependencies += dependency('gmodule-no-export-2.0', include_type: 'system')
