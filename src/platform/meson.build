files_of_systems = {
  'linux': ['linux.c', 'cgroup.c', 'posix.c'],
  'darwin': ['macos.c', 'posix.c'],
  'windows': ['windows.c'],
}
engine_sources += files('files.c', 'memory.c', 'path-text.c', 'process.c', files_of_systems[host_machine.system()])
