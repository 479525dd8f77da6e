#include "render/scenes.h"

#include "render/tile-shelf.h"
#include "support/photos.h"

#include <sys/inotify.h>
#include <unistd.h>

enum { PHOTOS = 3, CROPS = 4, WIDTH = 331, HEIGHT = 247 };

static const MosaicArea crops[CROPS] = {{0, 0, 0.75, 1}, {0.1, 0.1, 0.6, 0.8}, {0.5, 0.5, 0.3, 0.4}, {0, 0, 0.15, 0.2}};

static MosaicLibrary *open_large_photos(const char *folder) {
  static const char *const names[PHOTOS] = {"a.jpg", "b.png", "c.jpg"};
  for (int i = 0; i < PHOTOS; i++)
    test_write_photo(folder, names[i], test_picture_smooth(i, 800, 600));
  return test_open_library(folder, (MosaicLibraryOptions){.side = 16}, NULL);
}

/* The system merges equal events that follow each other, so the closings have to come between. */
static int count_openings(int watch) {
  struct inotify_event events[1024];
  gssize length = read(watch, events, sizeof events);
  int count = 0;
  for (const char *next = (const char *)events; next < (const char *)events + length;) {
    const struct inotify_event *event = (const struct inotify_event *)next;
    count += event->mask == IN_OPEN;
    next += sizeof *event + event->len;
  }
  return count;
}

static void each_original_is_opened_once_and_no_pixel_changes(void **state) {
  const char *folder = test_folder();
  g_autoptr(MosaicLibrary) library = open_large_photos(folder);
  g_autoptr(MosaicPicture) picture = test_picture_smooth(9, 80, 60);
  int watch = inotify_init1(IN_NONBLOCK);
  assert_true(inotify_add_watch(watch, folder, IN_OPEN | IN_CLOSE) >= 0);
  for (int is_shaped = FALSE; is_shaped <= TRUE; is_shaped++) {
    g_auto(MosaicScene) scene =
        scene_new(picture, library, is_shaped ? "hexagon" : "square", (MosaicGridOptions){.cell_size = 20});
    for (int cell = 0; cell < scene.plan->count; cell++)
      scene.plan->placements[cell].crop = crops[cell % CROPS];
    g_autoptr(MosaicPicture) due = draw(&scene, WIDTH, HEIGHT);
    assert_true(count_openings(watch) > 2 * PHOTOS);
    g_autoptr(MosaicRenderer) renderer = mosaic_renderer_new(&scene, NULL);
    assert_true(mosaic_renderer_read_ahead(renderer, WIDTH, HEIGHT, NULL, NULL));
    g_autoptr(MosaicPicture) drawn = draw_region(renderer, WIDTH, HEIGHT, (MosaicRect){0, 0, WIDTH, HEIGHT});
    assert_int_equal(count_openings(watch), PHOTOS);
    assert_true(test_difference(drawn, due) == 0);
  }
  close(watch);
}

static void what_memory_cannot_hold_comes_back_from_a_file(void **state) {
  enum { SIDE = 70 };
  g_autoptr(MosaicLibrary) library = open_large_photos(test_folder());
  g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(MosaicTileKey));
  for (int i = 0; i < PHOTOS * CROPS; i++)
    g_array_append_vals(keys, &(MosaicTileKey){crops[i % CROPS], i % PHOTOS, SIDE, SIDE, FALSE}, 1);
  g_autoptr(MosaicTileShelf) shelf = mosaic_tile_shelf_new(library, keys, 2 * SIDE * SIDE * 3, NULL, NULL);
  for (guint i = 0; i < keys->len; i++) {
    MosaicTileKey key = g_array_index(keys, MosaicTileKey, i);
    g_autoptr(MosaicPicture) kept = mosaic_tile_shelf_get(shelf, key);
    g_autoptr(MosaicPicture) due = mosaic_library_draw(library, key.photo, key.crop, SIDE, SIDE, NULL, NULL);
    assert_true(kept && test_difference(kept, due) == 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_original_is_opened_once_and_no_pixel_changes),
      cmocka_unit_test(what_memory_cannot_hold_comes_back_from_a_file),
  };
  return cmocka_run_group_tests(tests, test_use_own_cache, NULL);
}
