#include "sources/checks.h"

#include "library/pixels.h"
#include "sources/stills.h"

enum { SIDE = MOSAIC_SAMPLE_SIDE, STEP = 200 };

/* A scene with fine detail, moved `shift` pixels. */
static MosaicPicture *frame_of(guint32 seed, int shift, int side) {
  g_autoptr(MosaicPicture) wide = test_picture_scene(seed, 2 * side, side),
                           grain = test_picture_noise(seed, side / 2, side / 4);
  for (int y = 0; y < side; y++)
    for (int x = 0; x < 2 * side; x++)
      for (guint8 *band = mosaic_picture_at(wide, x, y); band < mosaic_picture_at(wide, x + 1, y); band++)
        *band = (3 * *band + *mosaic_picture_at(grain, x / 4, y / 4)) / 4;
  return mosaic_picture_averaged(wide, (MosaicArea){shift, 0, side, side}, side, side);
}

static MosaicPicture *blurred(MosaicPicture *sharp) {
  g_autoptr(MosaicPicture) small = mosaic_picture_averaged(sharp, (MosaicArea){0, 0, SIDE, SIDE}, SIDE / 8, SIDE / 8);
  mosaic_picture_unref(sharp);
  return mosaic_picture_resample(small, mosaic_picture_area(small, MOSAIC_WHOLE_AREA), SIDE, SIDE);
}

/* It takes over the picture. */
static void show(MosaicStills *stills, gint64 *time, int milliseconds, MosaicPicture *picture) {
  for (gint64 end = *time + milliseconds; *time < end; *time += STEP)
    mosaic_stills_add(stills, *time, picture);
  mosaic_picture_unref(picture);
}

static void stills_are_sharp_and_distinct(void **state) {
  g_autoptr(MosaicStills) stills = mosaic_stills_new(0);
  gint64 time = 0;
  show(stills, &time, 1000, test_picture_flat(SIDE, SIDE, 2, 2, 2));
  show(stills, &time, 1000, blurred(frame_of(1, 0, SIDE)));
  show(stills, &time, STEP, frame_of(1, 0, SIDE));
  show(stills, &time, 800, blurred(frame_of(1, 0, SIDE)));
  show(stills, &time, 2000, blurred(frame_of(2, 0, SIDE)));
  show(stills, &time, 20000, frame_of(3, 0, SIDE));
  show(stills, &time, 2000, frame_of(1, 0, SIDE));
  show(stills, &time, 1000, test_picture_flat(SIDE, SIDE, 200, 30, 30));
  g_autoptr(GArray) times = mosaic_stills_finish(stills);
  assert_int_equal(times->len, 3);
  assert_memory_equal(times->data, ((gint64[]){2000, 5000, 27000}), 3 * sizeof(gint64));
}

static void a_long_scene_that_moves_gives_more(void **state) {
  g_autoptr(MosaicStills) stills = mosaic_stills_new(0);
  for (gint64 time = 0; time < 20000;)
    show(stills, &time, STEP, frame_of(1, (int)(time / STEP), SIDE));
  g_autoptr(GArray) times = mosaic_stills_finish(stills);
  assert_in_range(times->len, 4, 10);
}

static void a_fade_adds_no_pale_copy(void **state) {
  g_autoptr(MosaicStills) stills = mosaic_stills_new(0);
  for (gint64 time = 0; time < 4000;) {
    MosaicPicture *frame = frame_of(1, 0, SIDE);
    for (gsize i = 0; i < mosaic_picture_bytes(frame); i++)
      frame->pixels[i] = frame->pixels[i] * MIN(MIN(time, 4000 - time), 1400) / 1400;
    show(stills, &time, STEP, frame);
  }
  g_autoptr(GArray) times = mosaic_stills_finish(stills);
  assert_int_equal(times->len, 1);
  assert_in_range(g_array_index(times, gint64, 0), 1400, 2600);
}

/* The FFmpeg of the Windows download has only the encoders that Mosaic uses. */
static void need_ffmpeg_with(const char *encoder) {
  g_autofree char *encoders = NULL;
  if (!g_spawn_command_line_sync("ffmpeg -v error -encoders", &encoders, NULL, NULL, NULL) ||
      !strstr(encoders, encoder)) {
    print_message("Skipped: it needs FFmpeg with the encoder %s.\n", encoder);
    g_clear_pointer(&encoders, g_free);
    skip();
  }
}

static void run_ffmpeg(const char *folder, const char *arguments) {
  g_autofree char *command = g_strconcat("ffmpeg -nostdin -v error ", arguments, NULL);
  g_auto(GStrv) words = g_strsplit(command, " ", -1);
  int status = 1;
  assert_true(g_spawn_sync(folder, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL));
  assert_int_equal(status, 0);
}

/* Three scenes of a second and a half. */
static const char *write_video(const char *name, const char *options) {
  need_ffmpeg_with("mpeg2video");
  const char *folder = test_folder();
  for (int scene = 0; scene < 3; scene++)
    test_write_photo(folder, (const char *[]){"0.png", "1.png", "2.png"}[scene], frame_of(scene, 0, 96));
  g_autofree char *arguments = g_strdup_printf("-framerate 2/3 -i %%d.png -r 25 -q:v 2 %s file:%s", options, name);
  run_ffmpeg(folder, arguments);
  return test_path(folder, name);
}

static void each_container_gives_its_scenes_at_full_size(void **state) {
  static const char *const kinds[][2] = {
      {"-a:b%d.mp4", "-c:v mpeg4 -g 100"}, {"a.mkv", "-c:v mpeg4 -bf 2"}, {"a.MTS", "-c:v mpeg2video -f mpegts"}};
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    const char *path = write_video(kinds[i][0], kinds[i][1]);
    g_autoptr(MosaicLibrary) library = open_small(path);
    assert_int_equal(mosaic_library_count(library), 3);
    for (int scene = 0; scene < 3; scene++) {
      g_autoptr(MosaicPicture) still = draw_from_original(library, scene), due = frame_of(scene, 0, 96);
      assert_true(test_difference(still, due) < 5);
    }
    TestListener listener;
    mosaic_library_unref(test_open_library(path, mosaic_library_options(library), test_listen(&listener)));
    assert_int_equal(listener.prepared, 0);
  }
}

static void wide_pixels_are_made_square(void **state) {
  g_autoptr(MosaicLibrary) library = open_small(write_video("a.mp4", "-c:v mpeg4 -aspect 2:1"));
  assert_int_equal(mosaic_library_photo(library, 0)->width, 192);
}

static void a_phones_video_is_upright(void **state) {
  need_ffmpeg_with("png");
  g_autofree char *path = test_data_path("ordinary/video/phone.mp4");
  g_autoptr(MosaicLibrary) library = open_small(path);
  assert_int_equal(mosaic_library_count(library), 5);
  assert_int_equal(mosaic_library_photo(library, 0)->height, 320);
}

static void note_hint(MosaicNotice kind, const char *message, gpointer count) {
  *(int *)count += g_str_has_prefix(message, "To take stills from a video");
}

static void a_video_in_a_folder_is_skipped_with_a_hint(void **state) {
  const char *folder = test_folder_of_scenes(1, 20, 20);
  const char *video = test_write_file(folder, "clip.mov", "\0\0\0\24ftypqt  ", 12);
  int hints = 0;
  g_autoptr(MosaicLibrary) library =
      test_open_library(folder, (MosaicLibraryOptions){.side = 16}, &(MosaicTask){.notice = note_hint, .data = &hints});
  assert_int_equal(count_skips(library, MOSAIC_SKIP_VIDEO), 1);
  assert_int_equal(hints, 1);

  g_autofree char *search_path = g_strdup(g_getenv("PATH"));
  g_setenv("PATH", folder, TRUE);
  assert_refused(video, MOSAIC_ERROR_INPUT, "needs FFmpeg");
  g_setenv("PATH", search_path, TRUE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_video_in_a_folder_is_skipped_with_a_hint),
      cmocka_unit_test(stills_are_sharp_and_distinct),
      cmocka_unit_test(a_long_scene_that_moves_gives_more),
      cmocka_unit_test(a_fade_adds_no_pale_copy),
      cmocka_unit_test(each_container_gives_its_scenes_at_full_size),
      cmocka_unit_test(wide_pixels_are_made_square),
      cmocka_unit_test(a_phones_video_is_upright),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
