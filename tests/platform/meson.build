test_programs += {'cgroup': files('test-cgroup.c')}
