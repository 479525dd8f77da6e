test_programs += {'files': files('test-files.c')}
if is_linux
  test_programs += {'cgroup': files('test-cgroup.c')}
endif
