#include "cli/conditions.h"

gboolean impose_conditions(GSubprocessLauncher *launcher, Conditions conditions) {
  return !conditions.memory_bytes && !conditions.file_bytes && !conditions.unprivileged && !conditions.small_disk &&
         !conditions.mock_cgroups && !conditions.terminal;
}
