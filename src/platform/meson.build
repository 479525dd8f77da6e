engine_sources += files('cgroup.c', 'cores.c', 'memory.c')
