#include "cli/program.h"

#include "library/decode.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

static char *output, *messages;

int enter_workshop_with_library(void **state) {
  enter_workshop(state);
  g_autofree char *home = g_canonicalize_filename("home", NULL);
  g_setenv("XDG_STATE_HOME", home, TRUE);
  g_setenv("LC_ALL", "C", TRUE);
  assert_runs("library build photos -o photos.mil --size 32");
  return 0;
}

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

GSubprocess *start_program(Conditions conditions, const char *arguments) {
  g_autofree char *path = g_build_filename(g_getenv("G_TEST_BUILDDIR"), "src", "cli", "mosaic", NULL);
  g_autofree char *quoted = g_shell_quote(path), *line = g_strjoin(" ", quoted, arguments, NULL);
  g_auto(GStrv) words = NULL;
  assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
  Setting setting = {.conditions = conditions};
  g_snprintf(setting.user_map, sizeof setting.user_map, "0 %u 1", geteuid());
  g_snprintf(setting.group_map, sizeof setting.group_map, "0 %u 1", getegid());
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_subprocess_launcher_set_child_setup(launcher, set_conditions, &setting, NULL);
  GSubprocess *program = g_subprocess_launcher_spawnv(launcher, (const char *const *)words, NULL);
  assert_non_null(program);
  return program;
}

int finish_program(GSubprocess *program) {
  g_clear_pointer(&output, g_free);
  g_clear_pointer(&messages, g_free);
  /* This also fails if either is not UTF-8. */
  assert_true(g_subprocess_communicate_utf8(program, NULL, NULL, &output, &messages, NULL));
  int status =
      g_subprocess_get_if_exited(program) ? g_subprocess_get_exit_status(program) : -g_subprocess_get_term_sig(program);
  g_object_unref(program);
  if (status == CONDITIONS_UNAVAILABLE) {
    print_message("Skipped: this system cannot provide the conditions.\n");
    skip();
  }
  return status;
}

const char *last_output(void) {
  return output;
}

const char *last_messages(void) {
  return messages;
}

void assert_exits(Conditions conditions, int status, const char *part_of_messages, const char *arguments) {
  int actual = finish_program(start_program(conditions, arguments));
  if (actual != status || !strstr(messages, part_of_messages) || strstr(messages, "CRITICAL"))
    fail_msg("mosaic %s\ngave %d, not %d with “%s”:\n%s", arguments, actual, status, part_of_messages, messages);
}

void assert_runs(const char *format, ...) {
  va_list values;
  va_start(values, format);
  g_autofree char *arguments = g_strdup_vprintf(format, values);
  va_end(values);
  assert_exits((Conditions){0}, 0, "", arguments);
}

void assert_fails(int status, const char *part_of_messages, const char *format, ...) {
  va_list values;
  va_start(values, format);
  g_autofree char *arguments = g_strdup_vprintf(format, values);
  va_end(values);
  assert_exits((Conditions){0}, status, part_of_messages, arguments);
}

void assert_holds(const char *text, const char *part) {
  if (!strstr(text, part))
    fail_msg("“%s” is not in:\n%s", part, text);
}

GArray *parse_map(const char *text) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  assert_string_equal(lines[0], "step\tcol\trow\tx\ty\tphoto\tvariant\tcost\tname\twidth\theight\tcrop_x\tcrop_y\tcrop_"
                                "width\tcrop_height\tmirrored");
  GArray *map = g_array_new(FALSE, FALSE, sizeof(MapLine));
  for (int i = 1; lines[i + 1]; i++) {
    g_auto(GStrv) fields = g_strsplit(lines[i], "\t", -1);
    enum { NAME = 8, FIELDS = 16 };
    assert_int_equal(g_strv_length(fields), FIELDS);
    double numbers[FIELDS];
    for (int field = 0; field < FIELDS; field++) {
      char *end;
      numbers[field] = g_ascii_strtod(fields[field], &end);
      assert_true(field == NAME || (end > fields[field] && !*end));
    }
    MapLine line = {(int)numbers[0],      (int)numbers[1], (int)numbers[2],
                    numbers[3],           numbers[4],      (int)numbers[5],
                    (int)numbers[6],      numbers[7],      g_intern_string(fields[NAME]),
                    numbers[9],           numbers[10],     {numbers[11], numbers[12], numbers[13], numbers[14]},
                    (gboolean)numbers[15]};
    g_array_append_val(map, line);
  }
  return map;
}

GArray *read_map(const char *path) {
  g_autofree char *text = read_text(path);
  return parse_map(text);
}

const MapLine *map_find(const GArray *map, int col, int row) {
  for (guint i = 0; i < map->len; i++) {
    const MapLine *line = &g_array_index(map, MapLine, i);
    if (line->step == 0 && line->col == col && line->row == row)
      return line;
  }
  return NULL;
}

int map_count_uses(const GArray *map, int photo) {
  int uses = 0;
  for (guint i = 0; i < map->len; i++)
    uses += g_array_index(map, MapLine, i).photo == photo;
  return uses;
}

MosaicPicture *read_picture(const char *path) {
  g_autoptr(GError) error = NULL;
  MosaicPicture *picture = mosaic_picture_load(path, NULL, &error);
  assert_no_error(error);
  return picture;
}

void assert_picture_size(const char *path, int width, int height) {
  g_autoptr(MosaicPicture) picture = read_picture(path);
  assert_int_equal(picture->width, width);
  assert_int_equal(picture->height, height);
}

char *list_folder(const char *path) {
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  assert_non_null(folder);
  GSList *names = NULL;
  for (const char *name; (name = g_dir_read_name(folder));)
    names = g_slist_insert_sorted(names, g_strdup(name), (GCompareFunc)strcmp);
  GString *list = g_string_new(NULL);
  for (GSList *name = names; name; name = name->next)
    g_string_append_printf(list, "%s ", (char *)name->data);
  g_slist_free_full(names, g_free);
  return g_string_free(list, FALSE);
}
