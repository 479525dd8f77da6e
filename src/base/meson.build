engine_sources += files('error.c', 'init.c', 'output-file.c', 'parallel.c', 'picture.c', 'task.c', 'team.c')
engine_sources += files('stretch.c')
engine_sources += files('instruction-set.c')

# The compiler's flags for each set but the portable one.
instruction_sets = {}
if host_machine.cpu_family() == 'x86_64'
  # For Windows, GCC aligns the stack to only 16 bytes, and yet spills wider vectors with aligned moves.
  any_stack = host_machine.system() == 'windows' and cc.get_id() == 'gcc' ? ['-Wa,-muse-unaligned-vector-move'] : []
  instruction_sets = {
    'avx2': any_stack + ['-mavx2'],
    'avx512': any_stack + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mprefer-vector-width=512'],
  }
elif host_machine.cpu_family() == 'aarch64'
  instruction_sets = {'neon': []}
endif
