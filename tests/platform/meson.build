if host_machine.system() == 'linux'
  test_programs += {'cgroup': files('test-cgroup.c')}
endif
