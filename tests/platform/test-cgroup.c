/* A container's limits, read from folders that are laid out as each kind of system has them. */
#include "support/photos.h"

#include "platform/cgroup.h"

#include <math.h>

#define OTHER_MOUNT "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
#define VERSION_2_MOUNT "30 22 0:26 / /sys/fs/cgroup rw,nosuid shared:4 master:2 - cgroup2 cgroup2 rw,nsdelegate\n"
#define VERSION_1_MOUNTS(top)                                                                                          \
  "31 22 0:27 " top " /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"                                            \
  "32 22 0:28 " top " /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"                                  \
  "33 22 0:29 " top " /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n"

typedef struct {
  const char *name; /* within sys/fs/cgroup */
  const char *text;
} File;

static void put(const char *folder, const char *name, const char *text) {
  test_write_file(folder, name, text, strlen(text));
}

static void assert_limits(const char *groups, const char *mounts, const File *files, double bytes, double cores) {
  const char *root = test_folder();
  put(root, "proc/self/cgroup", groups);
  put(root, "proc/self/mountinfo", mounts);
  for (; files->name; files++)
    put(test_path(root, "sys/fs/cgroup"), files->name, files->text);
  MosaicCgroupLimits limits = mosaic_cgroup_limits_read(root);
  if (limits.memory_bytes != bytes || limits.cores != cores)
    fail_msg("%g bytes and %g cores, not %g and %g", limits.memory_bytes, limits.cores, bytes, cores);
}

static void version_2_in_a_container(void **state) {
  const File files[] = {{"memory.max", "2147483648\n"}, {"cpu.max", "150000 100000\n"}, {0}};
  assert_limits("0::/\n", OTHER_MOUNT VERSION_2_MOUNT, files, 2147483648, 1.5);
}

static void version_2_takes_the_lowest_on_the_way_down(void **state) {
  const File files[] = {
      {"a/memory.max", "1000\n"},         {"a/cpu.max", "800000 100000\n"},      {"a/b:1/memory.max", "5000\n"},
      {"a/b:1/cpu.max", "25000 50000\n"}, {"a/b:1/c/memory.max", "max\n"},       {"a/b:1/c/cpu.max", "max 100000\n"},
      {"a/b:1/c/d/memory.max", "1\n"},    {"a/beside/cpu.max", "1000 100000\n"}, {0},
  };
  assert_limits("0::/a/b:1/c\n", VERSION_2_MOUNT, files, 1000, 0.5);
}

static void version_1_has_a_group_for_each_controller(void **state) {
  const File files[] = {
      {"memory/memory.limit_in_bytes", "9223372036854771712\n"},
      {"memory/m/memory.limit_in_bytes", "3000\n"},
      {"memory/m/n/memory.limit_in_bytes", "9223372036854771712\n"},
      {"memory/c/memory.limit_in_bytes", "1\n"},
      {"cpu,cpuacct/cpu.cfs_quota_us", "-1\n"},
      {"cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
      {"cpu,cpuacct/c/cpu.cfs_quota_us", "400000\n"},
      {"cpu,cpuacct/c/cpu.cfs_period_us", "100000\n"},
      {"cpu,cpuacct/s/cpu.cfs_quota_us", "1000\n"},
      {"cpu,cpuacct/s/cpu.cfs_period_us", "100000\n"},
      {0},
  };
  assert_limits("5:cpuset:/s\n4:memory:/m/n\n3:cpu,cpuacct:/c\n1:name=systemd:/s\n0::/\n", VERSION_1_MOUNTS("/"), files,
                3000, 4);
}

static void version_1_in_a_container_is_mounted_from_its_own_group(void **state) {
  const File files[] = {
      {"memory/memory.limit_in_bytes", "9000\n"},
      {"memory/memory.stat", "cache 1\nhierarchical_memory_limit 7000\nhierarchical_memsw_limit 8000\n"},
      {"cpu,cpuacct/inner/cpu.cfs_quota_us", "200000\n"},
      {"cpu,cpuacct/inner/cpu.cfs_period_us", "100000\n"},
      {0},
  };
  assert_limits("4:memory:/pods/a b\n3:cpu,cpuacct:/pods/a b/inner\n", VERSION_1_MOUNTS("/pods/a\\040b"), files, 7000,
                2);
}

static void the_limits_of_other_groups_do_not_count(void **state) {
  const File files[] = {{"memory.max", "1000\n"}, {"memory/memory.limit_in_bytes", "1000\n"}, {0}};
  assert_limits("0::/../outside\n", VERSION_2_MOUNT, files, INFINITY, INFINITY);
  assert_limits("4:memory:/pods/ab\n", VERSION_1_MOUNTS("/pods/a"), files, INFINITY, INFINITY);
}

static void what_cannot_be_read_limits_nothing(void **state) {
  const File files[] = {{"memory.max", ""}, {"cpu.max", "50000\n"}, {"cpu.cfs_quota_us", "1\n"}, {0}};
  assert_limits("\n:\n0::/\n", " - cgroup2\n" VERSION_2_MOUNT, files, INFINITY, INFINITY);
  MosaicCgroupLimits none = mosaic_cgroup_limits_read(test_folder());
  assert_true(none.memory_bytes == INFINITY && none.cores == INFINITY);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(version_2_in_a_container),
      cmocka_unit_test(version_2_takes_the_lowest_on_the_way_down),
      cmocka_unit_test(version_1_has_a_group_for_each_controller),
      cmocka_unit_test(version_1_in_a_container_is_mounted_from_its_own_group),
      cmocka_unit_test(the_limits_of_other_groups_do_not_count),
      cmocka_unit_test(what_cannot_be_read_limits_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
