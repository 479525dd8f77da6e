#include "cli/program.h"

#include "library/decode.h"
#include "mosaic/system.h"

static char *output, *messages;

int enter_workshop_with_library(void **state) {
  enter_workshop(state);
  g_autofree char *home = g_canonicalize_filename("home", NULL);
  g_setenv("XDG_STATE_HOME", home, TRUE);
  g_setenv("LC_ALL", "C", TRUE);
  assert_runs("library build photos -o photos.mil --size 32");
  return 0;
}

static void skip_for_the_conditions(void) {
  print_message("Skipped: this system cannot provide the conditions.\n");
  skip();
}

GSubprocess *start_program(Conditions conditions, const char *arguments) {
  g_autofree char *path = g_build_path("/", g_getenv("G_TEST_BUILDDIR"), "src", "cli", "mosaic", NULL);
  g_autofree char *quoted = g_shell_quote(path), *line = g_strjoin(" ", quoted, arguments, NULL);
  g_auto(GStrv) words = NULL;
  assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  if (!impose_conditions(launcher, conditions))
    skip_for_the_conditions();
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
  if (status == CONDITIONS_UNAVAILABLE)
    skip_for_the_conditions();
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
  g_auto(GStrv) names = mosaic_list_folder(path);
  assert_non_null(names);
  GString *list = g_string_new(NULL);
  for (char **name = names; *name; name++)
    g_string_append_printf(list, "%s ", *name);
  return g_string_free(list, FALSE);
}
