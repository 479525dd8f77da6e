nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))
has_cuda = nvcc.found()
cuda_sources = files('backend.c', 'bases.c', 'decide.c', 'devices.c', 'job.c', 'layout.c', 'link.c', 'scorer.c', 'search.c')
if not has_cuda
  engine_sources += files('absent.c')
  subdir_done()
endif

# The runtime is linked statically, and loads the driver only if there is one. meson's own CUDA support can do neither
# that nor track a kernel's headers.
cuda_root = import('fs').parent(import('fs').parent(run_command('realpath', nvcc.full_path(), check: true).stdout()))
# Not every toolkit links to this from its top folder.
cuda_target = cuda_root / 'targets' / (host_machine.cpu_family() + '-linux')
if import('fs').is_dir(cuda_target)
  cuda_root = cuda_target
endif
engine_dependencies += declare_dependency(
  compile_args: cuda_root == '/usr' ? [] : ['-isystem', cuda_root / 'include'],
  dependencies: [
    cc.find_library('cudart_static', dirs: [cuda_root / 'lib64', cuda_root / 'lib']),
    cc.find_library('dl'),
    cc.find_library('rt'),
  ],
)

glib_includes = run_command(find_program('pkg-config'), '--cflags-only-I', 'glib-2.0', check: true).stdout()
# With no exceptions and no guarded statics, the kernels' host code needs no C++ library.
nvcc_arguments = [
  '-std=c++17', '-O3', '-lineinfo', '-Xcompiler=-fPIC,-fno-exceptions,-fno-threadsafe-statics',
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
  engine_sources += custom_target(
    input: name + '.cu',
    output: name + '.o',
    depfile: name + '.d',
    command: [nvcc, nvcc_arguments, arithmetic, '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'],
  )
endforeach
engine_sources += cuda_sources
