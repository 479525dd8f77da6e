#include "ui/studio.h"

#include "formats/png-codec.h"

#include <glib/gstdio.h>

enum { PATIENCE = 120 * G_USEC_PER_SEC };

const char *const studio_hostile_names[] = {
    "<b>&\"x\".png", "=1+1.png", "%s%n.png", "a[Q=1].png", "tab\there.png", "latin-\xe9.png", NULL,
};

static const char *folder;

const char *studio_path(const char *name) {
  g_autofree char *path = g_build_path("/", folder, name, NULL);
  return g_intern_string(path);
}

void studio_write_picture(const char *name, guint32 seed, int width, int height) {
  g_autoptr(MosaicPicture) picture = test_picture_smooth(seed, width, height);
  g_autoptr(GBytes) bytes = mosaic_png_encode(picture);
  g_unlink(studio_path(name));
  assert_true(g_file_set_contents_full(studio_path(name), g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                       G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

/* G_DEBUG would also stop at the warnings of libvips that the engine handles. */
static GLogWriterOutput stop_at_warnings(GLogLevelFlags level, const GLogField *fields, gsize count, gpointer unused) {
  g_log_writer_default(level, fields, count, NULL);
  if (level & (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL))
    abort();
  return G_LOG_WRITER_HANDLED;
}

void studio_open(void) {
  g_log_set_writer_func(stop_at_warnings, NULL, NULL);
  folder = test_folder();
  static const char *const homes[] = {"HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"};
  for (gsize i = 0; i < G_N_ELEMENTS(homes); i++)
    g_setenv(homes[i], folder, TRUE);
  g_mkdir_with_parents(studio_path("photos"), 0700);
  studio_write_picture(STUDIO_MAIN, 1000, STUDIO_WIDTH, STUDIO_HEIGHT);
  studio_write_picture("extra.png", 1001, 64, 64);
  int hostile = g_strv_length((char **)studio_hostile_names);
  for (int i = 0; i < STUDIO_PHOTOS; i++) {
    g_autofree char *name = i < hostile ? g_strconcat("photos/", studio_hostile_names[i], NULL)
                                        : g_strdup_printf("photos/Photo-%02d.png", i);
    studio_write_picture(name, i, 96, 64);
  }
  assert_true(g_file_set_contents(studio_path(STUDIO_DAMAGED), "\x89PNG\r\n\x1a\n and no more", -1, NULL));
}

void studio_turn_loop(gint64 began, const char *condition, const char *file, int line) {
  if (g_get_monotonic_time() - began > PATIENCE)
    fail_msg("%s:%d: waited in vain for %s", file, line, condition);
  if (!g_main_context_iteration(NULL, FALSE))
    g_usleep(2000);
}

MosaicResult *studio_settle(AppSession *session) {
  WAIT_UNTIL(app_session_settled_result(session) || app_session_state(session)->problem);
  if (app_session_state(session)->problem)
    fail_msg("%s", app_session_state(session)->problem);
  return app_session_settled_result(session);
}

int studio_photo_in(AppSession *session, int cell) {
  return studio_settle(session)->scene.plan->placements[cell].photo;
}

void studio_run(const char *const *words) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GSubprocess) program = g_subprocess_newv(words, G_SUBPROCESS_FLAGS_NONE, &error);
  assert_no_error(error);
  WAIT_UNTIL(!g_subprocess_get_identifier(program));
  assert_true(g_subprocess_get_successful(program));
}

void assert_renders_to(const char *project, const char *exported) {
  g_autofree char *name = g_strconcat("rendered", strrchr(exported, '.'), NULL);
  studio_run((const char *[]){g_getenv("MOSAIC_PROGRAM"), "render", project, "-o", studio_path(name), "--quiet", NULL});
  g_autofree char *ours = NULL, *theirs = NULL;
  gsize length, their_length;
  assert_true(g_file_get_contents(exported, &ours, &length, NULL));
  assert_true(g_file_get_contents(studio_path(name), &theirs, &their_length, NULL));
  assert_int_equal(length, their_length);
  assert_int_equal(memcmp(ours, theirs, length), 0);
}
