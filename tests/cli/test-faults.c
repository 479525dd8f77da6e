/* Nothing is lost and nothing hangs, whatever goes wrong. */
#include "cli/program.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Minutes of matching, and minutes of drawing. */
#define SLOW_MATCH "generate large.png -l photos.mil --backend reference --metric ciede2000 --detail 100 "
#define SLOW_DRAWING GENERATE "--width 60000 "

static int enter(void **state) {
  enter_workshop_with_library(state);
  write_picture("large.png", test_picture_noise(1, 1200, 800));
  return 0;
}

/* It begins as a PNG does, so that a PNG may replace it. */
#define KEPT "\x89PNG kept"

/* out/ holds only kept.png, as it was. */
static void assert_untouched(void) {
  g_autofree char *names = list_folder("out"), *kept = read_text("out/kept.png");
  assert_string_equal(names, "kept.png ");
  assert_string_equal(kept, KEPT);
}

static int keep_a_file(void **state) {
  write_text("out/kept.png", KEPT);
  return 0;
}

/* The summary comes before matching, so a run without one has not matched. */
static void assert_fails_at_once(Conditions conditions, int status, const char *cause, const char *arguments) {
  assert_exits(conditions, status, cause, arguments);
  assert_null(strstr(last_messages(), " cells, "));
  assert_untouched();
}

static void bad_inputs_and_outputs_fail_before_matching(void **state) {
  static const char *const cases[][2] = {
      {"generate gone.png -l photos.mil -o out/kept.png", "“gone.png”"},
      {"generate notes/notes.txt -l photos.mil -o out/kept.png", "“notes/notes.txt”"},
      {"generate pipe -l photos.mil -o out/kept.png", "“pipe”"},
      {"generate main.png -l gone -o out/kept.png", "“gone”"},
      {"generate main.png -l notes -o out/kept.png", "no photos in “notes”"},
      {GENERATE "--mask gone.png -o out/kept.png", "“gone.png”"},
      {GENERATE "--shape gone.mcs -o out/kept.png", "“gone.mcs”"},
      {GENERATE "--exclude gone.jpg -o out/kept.png", "“gone.jpg”"},
      {GENERATE "-o gone/out.png", "Create its folder"},
      {GENERATE "-o out/kept.png --map gone/map.tsv", "“gone/map.tsv”"},
      {GENERATE "-o out/kept.png --stats notes", "“notes”"},
      {GENERATE "-o out/kept.png --project gone/p.mosaic", "“gone/p.mosaic”"},
      {"render gone.mosaic -o out/kept.png", "“gone.mosaic”"},
      {"render main.png -o out/kept.png", "“main.png”"},
      {"render pipe -o out/kept.png", "“pipe”"},
  };
  write_text("notes/notes.txt", "no picture");
  test_make_pipe("pipe");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails_at_once((Conditions){0}, 1, cases[i][1], cases[i][0]);
}

static void a_missing_gpu_fails(void **state) {
  g_setenv("CUDA_VISIBLE_DEVICES", "", TRUE);
  assert_fails(1, "--backend cpu", GENERATE "--backend cuda -o out/kept.png");
  g_unsetenv("CUDA_VISIBLE_DEVICES");
  assert_untouched();
}

static void permissions_fail_before_matching(void **state) {
  write_picture("secret.png", test_picture_smooth(1, 20, 20));
  assert_true(chmod("secret.png", 0) == 0 && mkdir("locked", 0555) == 0);
  Conditions user = {.unprivileged = TRUE};
  assert_fails_at_once(user, 1, "Permission denied", "generate secret.png -l photos.mil -o out/kept.png");
  assert_fails_at_once(user, 1, "Permission denied", GENERATE "-o locked/out.png");
}

static void each_file_is_whole_or_absent_when_writes_fail(void **state) {
  static const char *const outputs[] = {"-o out/kept.png",   "-o out/new.jpg",       "-o out/new.tif",
                                        "-o out/new.webp",   "-o out/new.pdf",       "-o out/new.html",
                                        "--map out/new.tsv", "--stats out/new.json", "--project out/new.mosaic"};
  for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++) {
    g_autofree char *arguments = g_strconcat(GENERATE, outputs[i], NULL);
    assert_exits((Conditions){.file_bytes = 100}, 1, "Cannot write", arguments);
    assert_untouched();
  }
}

static void the_plan_outlives_a_picture_that_cannot_be_saved(void **state) {
  Conditions tight = {.file_bytes = 20000};
  assert_runs(GENERATE "-o wanted.png");
  assert_exits(tight, 1, "Cannot write", GENERATE "-o out/kept.png --project safe.mosaic");
  assert_runs("render safe.mosaic -o later.png");
  assert_true(same_contents("wanted.png", "later.png"));

  assert_exits(tight, 1, "The plan is kept in “", GENERATE "-o out/kept.png");
  const char *start = strstr(last_messages(), "kept in “") + strlen("kept in “");
  g_autofree char *rescued = g_strndup(start, strstr(start, "”") - start);
  assert_runs("render '%s' -o rescued.png", rescued);
  assert_true(same_contents("wanted.png", "rescued.png"));
  assert_untouched();
}

static void a_full_disk_is_named(void **state) {
  assert_int_equal(mkdir("small", 0777), 0);
  assert_exits((Conditions){.small_disk = "small"}, 1, "Free some space", GENERATE "-o small/out.png");
  assert_holds(last_messages(), "The plan is kept");
}

static void await_summary(GSubprocess *program) {
  g_autoptr(GString) said = g_string_new(NULL);
  for (char letter; !g_str_has_suffix(said->str, "B.\n"); g_string_append_c(said, letter))
    assert_int_equal(g_input_stream_read(g_subprocess_get_stderr_pipe(program), &letter, 1, NULL, NULL), 1);
}

/* Until it has written some of a file in out/. */
static void await_writing(GSubprocess *program) {
  g_autofree char *descriptors = g_strdup_printf("/proc/%s/fd", g_subprocess_get_identifier(program));
  for (;; g_usleep(G_USEC_PER_SEC / 100)) {
    g_autoptr(GDir) folder = g_dir_open(descriptors, 0, NULL);
    assert_non_null(folder);
    for (const char *name; (name = g_dir_read_name(folder));) {
      g_autofree char *link = g_build_path("/", descriptors, name, NULL), *target = g_file_read_link(link, NULL);
      struct stat status;
      if (target && strstr(target, "/out/") && stat(link, &status) == 0 && status.st_size > 0)
        return;
    }
  }
}

static void assert_stops(GSubprocess *program, int signal, int status) {
  g_subprocess_send_signal(program, signal);
  assert_int_equal(finish_program(program), status);
  assert_untouched();
}

static void an_interrupted_run_leaves_nothing_behind(void **state) {
  GSubprocess *matching = start_program((Conditions){0}, SLOW_MATCH "-o out/kept.png --project out/new.mosaic");
  await_summary(matching);
  assert_stops(matching, SIGINT, 130);
  GSubprocess *drawing = start_program((Conditions){0}, SLOW_DRAWING "-o out/kept.png --map out/new.tsv");
  await_writing(drawing);
  assert_stops(drawing, SIGINT, 130);
  assert_null(strstr(last_messages(), "The plan is kept"));
}

static void a_run_killed_in_mid_write_leaves_nothing_behind(void **state) {
  static const char *const commands[] = {SLOW_DRAWING "-o out/kept.png", SLOW_DRAWING "-o out/new.jpg",
                                         SLOW_DRAWING "-o out/new.tif"};
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    GSubprocess *program = start_program((Conditions){0}, commands[i]);
    await_writing(program);
    assert_stops(program, SIGKILL, -SIGKILL);
  }
}

static void a_terminal_shows_progress_and_the_time_left(void **state) {
  int screen = posix_openpt(O_RDWR | O_NOCTTY);
  assert_true(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
  int terminal = open(ptsname(screen), O_RDWR | O_NOCTTY);
  GSubprocess *program = start_program((Conditions){.terminal = terminal},
                                       "generate large.png -l photos.mil --classic --columns 96 --backend reference "
                                       "--metric ciede2000 --detail 100 --map no.tsv");
  close(terminal);
  g_autoptr(GString) shown = g_string_new(NULL);
  char chunk[256];
  for (gssize length;
       !g_regex_match_simple("Matching +\\[[#-]+\\] +\\d+% +[\\d:]+ left", shown->str, G_REGEX_RAW, 0);) {
    assert_true((length = read(screen, chunk, sizeof chunk)) > 0);
    g_string_append_len(shown, chunk, length);
  }
  g_subprocess_send_signal(program, SIGINT);
  assert_int_equal(finish_program(program), 130);
  close(screen);
}

static void two_runs_share_a_cold_cache(void **state) {
  write_photos("cold", 20);
  GSubprocess *first = start_program((Conditions){0}, "generate main.png -l cold --columns 12 -o first.png");
  assert_runs("generate main.png -l cold --columns 12 -o second.png");
  assert_int_equal(finish_program(first), 0);
  assert_runs("generate main.png -l cold --columns 12 -o warm.png");
  assert_true(same_contents("first.png", "second.png") && same_contents("first.png", "warm.png"));
}

#define TEST(name) cmocka_unit_test_setup(name, keep_a_file)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(bad_inputs_and_outputs_fail_before_matching),
      TEST(a_missing_gpu_fails),
      TEST(permissions_fail_before_matching),
      TEST(each_file_is_whole_or_absent_when_writes_fail),
      TEST(the_plan_outlives_a_picture_that_cannot_be_saved),
      TEST(a_full_disk_is_named),
      TEST(an_interrupted_run_leaves_nothing_behind),
      TEST(a_run_killed_in_mid_write_leaves_nothing_behind),
      TEST(a_terminal_shows_progress_and_the_time_left),
      TEST(two_runs_share_a_cold_cache),
  };
  return cmocka_run_group_tests(tests, enter, NULL);
}
