#include "cli/conditions.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct {
  Conditions conditions;
  char user_map[32], group_map[32];
} Setting;

static gboolean put(const char *path, const char *text) {
  int file = open(path, O_WRONLY | O_CLOEXEC);
  return file >= 0 && write(file, text, strlen(text)) > 0;
}

/* Mounts are then in a namespace of the child's own, and end with it. */
static gboolean keep_mounts_private(const Setting *setting) {
  return unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && put("/proc/self/setgroups", "deny") &&
         put("/proc/self/uid_map", setting->user_map) && put("/proc/self/gid_map", setting->group_map);
}

static gboolean mount_small_disk(const Setting *setting) {
  return keep_mounts_private(setting) && mount("none", setting->conditions.small_disk, "tmpfs", 0, "size=16k") == 0;
}

static gboolean mount_mock_cgroups(const Setting *setting) {
  return keep_mounts_private(setting) && mount("mock/cgroup", "/proc/self/cgroup", "none", MS_BIND, NULL) == 0 &&
         mount("mock/mountinfo", "/proc/self/mountinfo", "none", MS_BIND, NULL) == 0;
}

static gboolean limit(int resource, guint64 bytes) {
  return !bytes || setrlimit(resource, &(struct rlimit){bytes, bytes}) == 0;
}

static void set_conditions(gpointer data) {
  const Setting *setting = data;
  const Conditions *conditions = &setting->conditions;
  gboolean must_drop = conditions->unprivileged && geteuid() == 0;
  if (!limit(RLIMIT_AS, conditions->memory_bytes) || !limit(RLIMIT_FSIZE, conditions->file_bytes) ||
      (must_drop && (prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) || prctl(PR_CAPBSET_DROP, CAP_DAC_READ_SEARCH))) ||
      (conditions->small_disk && !mount_small_disk(setting)) ||
      (conditions->mock_cgroups && !mount_mock_cgroups(setting)) ||
      (conditions->terminal && dup2(conditions->terminal, STDERR_FILENO) < 0))
    _exit(CONDITIONS_UNAVAILABLE);
}

gboolean impose_conditions(GSubprocessLauncher *launcher, Conditions conditions) {
  Setting *setting = g_new(Setting, 1);
  setting->conditions = conditions;
  g_snprintf(setting->user_map, sizeof setting->user_map, "0 %u 1", geteuid());
  g_snprintf(setting->group_map, sizeof setting->group_map, "0 %u 1", getegid());
  g_subprocess_launcher_set_child_setup(launcher, set_conditions, setting, g_free);
  return TRUE;
}
