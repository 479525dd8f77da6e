/* The files are described in cgroups(7) and proc(5). */
#include "platform/cgroup.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

/* Empty if it cannot be read. */
static char *read_text(const char *folder, const char *name) {
  g_autofree char *path = g_build_path("/", folder, name, NULL);
  char *text;
  return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* The number that follows the first `label` in a file. NAN if there is none: "max" and −1 mean no limit. */
static double read_number(const char *folder, const char *name, const char *label) {
  g_autofree char *text = read_text(folder, name);
  const char *start = strstr(text, label);
  double number = start ? (double)g_ascii_strtoll(start + strlen(label), NULL, 10) : 0;
  return number > 0 ? number : NAN;
}

/* fmin passes over a NAN. */
static void apply_group(const char *folder, MosaicCgroupLimits *limits) {
  const double memory[] = {
      read_number(folder, "memory.max", ""),
      read_number(folder, "memory.limit_in_bytes", ""),
      /* It includes the groups above a container's, which cannot be seen from inside. */
      read_number(folder, "memory.stat", "hierarchical_memory_limit "),
  };
  const double cores[] = {
      read_number(folder, "cpu.max", "") / read_number(folder, "cpu.max", " "),
      read_number(folder, "cpu.cfs_quota_us", "") / read_number(folder, "cpu.cfs_period_us", ""),
  };
  for (gsize i = 0; i < G_N_ELEMENTS(memory); i++)
    limits->memory_bytes = fmin(limits->memory_bytes, memory[i]);
  for (gsize i = 0; i < G_N_ELEMENTS(cores); i++)
    limits->cores = fmin(limits->cores, cores[i]);
}

static char *with_last_slash(const char *path) {
  return g_strconcat(path, g_str_has_suffix(path, "/") ? "" : "/", NULL);
}

/* A mount at `point` shows the group `top` and those below it. */
static void apply_groups_down_to(const char *group, const char *top, const char *point, MosaicCgroupLimits *limits) {
  g_autofree char *inside = with_last_slash(top), *own = with_last_slash(group);
  if (!g_str_has_prefix(own, inside) || strstr(own, "/../"))
    return;
  const char *below = own + strlen(inside) - 1;
  for (const char *end = below; end; end = strchr(end + 1, '/')) {
    g_autofree char *folder = g_strdup_printf("%s%.*s", point, (int)(end - below), below);
    apply_group(folder, limits);
  }
}

static gboolean lists(const char *list, const char *word) {
  g_auto(GStrv) words = g_strsplit(list, ",", -1);
  return g_strv_contains((const char *const *)words, word);
}

/* Whether a mount belongs to the hierarchy with these controllers, and that can limit memory or processor time. */
static gboolean is_mount_of(const char *type, const char *options, const char *controllers) {
  if (!*controllers)
    return g_str_equal(type, "cgroup2");
  return g_str_equal(type, "cgroup") && ((lists(controllers, "memory") && lists(options, "memory")) ||
                                         (lists(controllers, "cpu") && lists(options, "cpu")));
}

/* `mount` is a line of mountinfo, and `groups` are the lines of the process's cgroup file. */
static void apply_mount(const char *root, const char *mount, char *const *groups, MosaicCgroupLimits *limits) {
  enum { TOP = 3, POINT };
  enum { TYPE, OPTIONS = 2 };
  enum { CONTROLLERS = 1, GROUP };
  const char *separator = strstr(mount, " - cgroup");
  if (!separator)
    return;
  g_auto(GStrv) place = g_strsplit(mount, " ", -1), system = g_strsplit(separator + strlen(" - "), " ", -1);
  if (g_strv_length(place) <= POINT || g_strv_length(system) <= OPTIONS)
    return;
  g_autofree char *top = g_strcompress(place[TOP]), *within = g_strcompress(place[POINT]);
  g_autofree char *point = g_build_path("/", root, within, NULL);
  for (; *groups; groups++) {
    g_auto(GStrv) fields = g_strsplit(*groups, ":", GROUP + 1);
    if (g_strv_length(fields) > GROUP && is_mount_of(system[TYPE], system[OPTIONS], fields[CONTROLLERS]))
      apply_groups_down_to(fields[GROUP], top, point, limits);
  }
}

static GStrv read_lines(const char *root, const char *name) {
  g_autofree char *text = read_text(root, name);
  return g_strsplit(text, "\n", -1);
}

MosaicCgroupLimits mosaic_cgroup_limits_read(const char *root) {
  MosaicCgroupLimits limits = {INFINITY, INFINITY};
  g_auto(GStrv) groups = read_lines(root, "proc/self/cgroup"), mounts = read_lines(root, "proc/self/mountinfo");
  for (char **mount = mounts; *mount; mount++)
    apply_mount(root, *mount, groups, &limits);
  return limits;
}

static MosaicCgroupLimits own_limits;

static void read_own_limits(void) {
  own_limits = mosaic_cgroup_limits_read("/");
}

MosaicCgroupLimits mosaic_cgroup_limits(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, read_own_limits);
  return own_limits;
}
