#include "support/photos.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  int resource;
  rlim_t most; /* 0: no limit */
} Limit;

static void apply_limit(gpointer data) {
  const Limit *limit = data;
  if (limit->most)
    setrlimit(limit->resource, &(struct rlimit){limit->most, limit->most});
}

/* Runs `mosaic library` and the words in `folder`. Both of its outputs come through one pipe. */
static GSubprocess *start(const char *folder, const char *words, Limit limit) {
  g_autofree char *program = g_shell_quote(test_path(g_getenv("G_TEST_BUILDDIR"), "src/cli/mosaic"));
  g_autofree char *line = g_strconcat(program, " library ", words, NULL);
  g_auto(GStrv) arguments = NULL;
  assert_true(g_shell_parse_argv(line, NULL, &arguments, NULL));
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_subprocess_launcher_set_cwd(launcher, folder);
  g_subprocess_launcher_setenv(launcher, "LC_ALL", "C", TRUE);
  g_subprocess_launcher_set_child_setup(launcher, apply_limit, &limit, NULL);
  GSubprocess *process = g_subprocess_launcher_spawnv(launcher, (const char *const *)arguments, NULL);
  assert_non_null(process);
  return process;
}

static void assert_ends(GSubprocess *process, int status, const char *part_of_output) {
  g_autofree char *output = NULL;
  assert_true(g_subprocess_communicate_utf8(process, NULL, NULL, &output, NULL, NULL));
  int ending = g_subprocess_get_status(process);
  g_object_unref(process);
  if (!WIFEXITED(ending) || WEXITSTATUS(ending) != status || !strstr(output, part_of_output))
    fail_msg("expected status %d and \"%s\", but got %#x and:\n%s", status, part_of_output, ending, output);
}

static void assert_runs(const char *folder, const char *words, int status, const char *part_of_output) {
  assert_ends(start(folder, words, (Limit){0}), status, part_of_output);
}

/* It holds photos/ with two photos, a.mil made of them, and two more photos. */
static const char *workplace(void) {
  const char *folder = test_folder();
  static const char *const names[] = {"photos/=1+1.jpg", "photos/tab\t%s%n.jpg", "c.jpg", "d.jpg"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    test_write_photo(folder, names[i], test_picture_scene(i, 120, 80));
  assert_runs(folder, "build photos -o a.mil", 0, "holds 2 photos");
  return folder;
}

static void a_library_is_built_changed_and_taken_apart(void **state) {
  const char *folder = workplace();
  assert_runs(folder, "list a.mil", 0,
              "photo\tname\twidth\theight\tcrop\tby_hand\tgroup\tpath\n0\t'=1+1.jpg\t120\t80\t20,0,80\tno\t0\t/");
  assert_runs(folder, "list photos", 0, "\n1\ttab\\t%s%n.jpg\t");
  assert_runs(folder, "add a.mil c.jpg d.jpg photos --list-skipped", 0, "tab\\t%s%n.jpg\texact copy\n");
  assert_runs(folder, "add a.mil c.jpg", 0, "holds 4 photos");
  assert_runs(folder, "add a.mil c.jpg --keep-copies", 0, "holds 5 photos");
  assert_runs(folder, "info a.mil", 0, "near-duplicates: 1\n  c.jpg (2), c.jpg (4)\n");
  assert_runs(folder, "remove a.mil 0 d.jpg --duplicates", 0, "holds 2 photos");
  assert_runs(folder, "crop a.mil c.jpg '7, 9, 50'", 0, "");
  assert_runs(folder, "set a.mil --size 40px --crop ENTROPY", 0, "");
  assert_runs(folder, "list a.mil", 0, "c.jpg\t120\t80\t7,9,50\tyes");
  assert_runs(folder, "info a.mil", 0,
              "Photos: 2\nSize: 40 px\nCrop: entropy\nCropped by hand: 1\nOriginals found: 2\n");
  assert_runs(folder, "build a.mil -o b.mil --crop center", 0, "");
  assert_runs(folder, "build d.jpg c.jpg -o b.mil", 0, "");
  assert_runs(folder, "list b.mil", 0, "c.jpg\t120\t80\t7,9,50\tyes");
  assert_runs(folder, "locate a.mil photos", 0, "Found 1 of 2 originals");
  assert_runs(folder, "crop b.mil 1 auto", 0, "");
  assert_runs(folder, "list b.mil", 0, "c.jpg\t120\t80\t20,0,80\tno");
  assert_runs(folder, "extract a.mil -o squares", 0, "Saved 2 photos");
  assert_runs(folder, "remove a.mil --all", 0, "holds 0 photos");
  assert_runs(folder, "info a.mil --main c.jpg", 0, "the most needed first:\n  #");
  assert_runs(folder, "add a.mil squares", 0, "holds 2 photos");
}

static void mistakes_are_explained_and_change_nothing(void **state) {
  static const struct {
    const char *words;
    int status;
    const char *message;
  } mistakes[] = {
      {"build photos", 2, "-o"},
      {"build photos -o c.jpg", 2, "would be overwritten"},
      {"build a.mil -o a.mil", 2, "also an input"},
      {"build photos -o a.mil --size 5000", 2, "--size"},
      {"build photos -o a.mil --crop best", 2, "attention"},
      {"build photos -o missing/a.mil", 1, "Create its folder"},
      {"add a.mil c.jpg typo.jpg", 1, "typo.jpg"},
      {"add a.mil /dev/null", 1, "no photos in"},
      {"add c.jpg d.jpg", 1, "not a .mil"},
      {"add photos d.jpg", 1, "not a .mil"},
      {"remove a.mil", 2, "Say what"},
      {"remove a.mil 0 7", 1, "no photo “7”"},
      {"crop a.mil 0 100,0,80", 2, "120 × 80"},
      {"set a.mil", 2, "Say what"},
      {"locate a.mil c.jpg", 1, "None of"},
      {"locate a.mil typo", 1, "typo"},
      {"extract a.mil", 2, "FOLDER"},
  };
  const char *folder = workplace();
  g_autoptr(GBytes) before = test_read_file(test_path(folder, "a.mil"));
  for (gsize i = 0; i < G_N_ELEMENTS(mistakes); i++)
    assert_runs(folder, mistakes[i].words, mistakes[i].status, mistakes[i].message);
  assert_ends(start(folder, "remove a.mil 0", (Limit){RLIMIT_FSIZE, 5000}), 1, "Cannot write “a.mil”");
  g_autoptr(GBytes) after = test_read_file(test_path(folder, "a.mil"));
  assert_true(g_bytes_equal(before, after));
  assert_int_equal(test_count_files(folder), 4);
}

static GSubprocess *start_and_see_it_wait(const char *folder, const char *words) {
  GSubprocess *process = start(folder, words, (Limit){0});
  char first[8] = {0};
  g_input_stream_read_all(g_subprocess_get_stdout_pipe(process), first, sizeof first - 1, NULL, NULL, NULL);
  assert_string_equal(first, "Waiting");
  return process;
}

static void runs_on_one_library_take_turns_and_can_be_interrupted(void **state) {
  const char *folder = workplace();
  MosaicLock *lock = mosaic_lock_file(test_path(folder, "a.mil"), NULL, NULL);
  GSubprocess *first = start_and_see_it_wait(folder, "add a.mil c.jpg");
  GSubprocess *second = start_and_see_it_wait(folder, "add a.mil d.jpg");
  GSubprocess *third = start_and_see_it_wait(folder, "remove a.mil --all");
  g_subprocess_send_signal(third, SIGINT);
  assert_ends(third, 130, "");
  mosaic_lock_release(lock);
  assert_ends(first, 0, "");
  assert_ends(second, 0, "");
  assert_runs(folder, "info a.mil", 0, "Photos: 4\n");
}

/* SMB refuses reads of locked bytes, and NFS an exclusive lock on a file that is open only for reading. */
static void a_lock_is_one_that_network_file_systems_can_keep(void **state) {
  const char *path = test_write_file(test_folder(), "a.mil", "library", 7);
  g_autoptr(MosaicLock) lock = mosaic_lock_file(path, NULL, NULL);
  assert_non_null(lock);
  int other = open(path, O_RDONLY);
  struct flock held = {.l_type = F_RDLCK};
  assert_int_equal(fcntl(other, F_OFD_GETLK, &held), 0);
  assert_int_equal(held.l_type, F_WRLCK);
  assert_true(held.l_start > (off_t)1 << 50);
  assert_int_equal(flock(other, LOCK_SH | LOCK_NB), 0);
  close(other);
}

static gint64 bytes_written_by(const char *process_id) {
  g_autofree char *path = g_strdup_printf("/proc/%s/io", process_id), *text = NULL;
  const char *field = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, "wchar:") : NULL;
  return field ? g_ascii_strtoll(field + strlen("wchar:"), NULL, 10) : G_MAXINT64;
}

static void a_run_that_is_killed_as_it_writes_leaves_a_whole_library(void **state) {
  const char *folder = workplace();
  test_write_photo(folder, "c.jpg", test_picture_noise(1, 700, 600));
  assert_runs(folder, "build c.jpg -o b.mil --size 600", 0, "");
  g_autoptr(GString) words = g_string_new("add b.mil --keep-copies");
  for (int i = 0; i < 100; i++)
    g_string_append(words, " b.mil");
  g_autoptr(GSubprocess) process = start(folder, words->str, (Limit){0});
  g_autofree char *process_id = g_strdup(g_subprocess_get_identifier(process));
  while (bytes_written_by(process_id) < 1000000)
    g_usleep(200);
  g_subprocess_force_exit(process);
  assert_true(g_subprocess_wait(process, NULL, NULL));
  /* It may have been quick enough to finish. */
  g_autoptr(MosaicLibrary) library = test_open_library(test_path(folder, "b.mil"), (MosaicLibraryOptions){0}, NULL);
  assert_true(mosaic_library_count(library) == 1 || mosaic_library_count(library) == 101);
  assert_same_tiles(library, library);
  assert_int_equal(test_count_files(folder), 5);
}

static void many_folders_and_threads_stay_within_64_open_files(void **state) {
  const char *folder = test_folder();
  g_autoptr(GString) words = g_string_new("build -o a.mil --size 16 --threads 100");
  for (int i = 0; i < 100; i++) {
    g_autofree char *name = g_strdup_printf("%d/a.png", i);
    test_write_photo(folder, name, test_picture_scene(i, 100, 100));
    g_string_append_printf(words, " %d", i);
  }
  assert_ends(start(folder, words->str, (Limit){RLIMIT_NOFILE, 64}), 0, "holds 100 photos");
}

static void a_picture_too_large_for_the_memory_is_refused(void **state) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  print_message("Skipped: sanitizers cannot run under a memory cap.\n");
  skip();
#endif
  const char *folder = workplace();
  g_autoptr(GBytes) jpeg = test_read_file(test_path(folder, "c.jpg"));
  gsize length = g_bytes_get_size(jpeg);
  g_autofree guint8 *bytes = g_memdup2(g_bytes_get_data(jpeg, NULL), length);
  guint8 *frame = test_search(bytes, length, "\xFF\xC0", 2);
  frame[5] = frame[7] = 0x55; /* the high bytes of its height and width: 478 megapixels */
  test_write_file(folder, "huge.jpg", bytes, length);
  assert_ends(start(folder, "info a.mil --main huge.jpg", (Limit){RLIMIT_AS, 1 << 30}), 1, "too large for the memory");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_library_is_built_changed_and_taken_apart),
      cmocka_unit_test(mistakes_are_explained_and_change_nothing),
      cmocka_unit_test(runs_on_one_library_take_turns_and_can_be_interrupted),
      cmocka_unit_test(a_lock_is_one_that_network_file_systems_can_keep),
      cmocka_unit_test(a_run_that_is_killed_as_it_writes_leaves_a_whole_library),
      cmocka_unit_test(many_folders_and_threads_stay_within_64_open_files),
      cmocka_unit_test(a_picture_too_large_for_the_memory_is_refused),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
