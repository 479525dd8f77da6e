/* Times the reading of phone photos, archives and videos, each beside its baseline. It makes its inputs from any photos
 * and from one of a phone's HEICs, in the temporary folder. Baselines need `vips`, `tar` and `ffmpeg`.
 *
 *   mosaic-bench-reading PHOTOS PHONE.heic [jpeg|heic|export|archive|video] */
#include "cost.h"
#include "made-photos.h"

#include <stdio.h>
#include <unistd.h>

#define WORDS(...) ((const char *[]){__VA_ARGS__, NULL})

static const char *source, *heic;

static const char *output(const char *name) {
  return test_path(test_folder(), name);
}

static void compare(Cost ours, Cost theirs, int count, double target) {
  printf("  %.1f ms of CPU each: %.3f of the baseline's; the target is %.3f. %.1f cores were busy.\n",
         1000 * ours.cpu / count, ours.cpu / theirs.cpu, target, ours.cpu / ours.wall);
}

static void time_jpegs(void) {
  enum { DISTINCT = 6, COUNT = 60 };
  g_auto(GStrv) originals = list_files(make_camera_photos(source, DISTINCT));
  const char *folder = make_copies(originals, COUNT);
  printf("Preparing %d JPEGs of 12 megapixels, with their heads\n", COUNT);
  Cost ours = measure("mosaic library info", WORDS(MOSAIC_PROGRAM, "library", "info", "-q", folder));
  const char *script = "VIPS_CONCURRENCY=1 exec vipsthumbnail -s 342 -o \"$1\"/%s.jpg \"$0\"/*";
  compare(ours, measure("vipsthumbnail -s 342", WORDS("sh", "-c", script, folder, test_folder())), COUNT, 0.9);
}

static Cost decode_heic(int times) {
  Cost one = measure("vips avg, of one", WORDS("vips", "avg", heic));
  Cost start = measure(NULL, WORDS("vipsheader", heic));
  return (Cost){(one.wall - start.wall) * times, (one.cpu - start.cpu) * times, one.megabytes};
}

static void time_heics(void) {
  enum { COUNT = 60 };
  const char *folder = make_copies((GStrv)WORDS(heic), COUNT);
  printf("Preparing %d HEICs, with their heads\n", COUNT);
  Cost ours = measure("mosaic library info", WORDS(MOSAIC_PROGRAM, "library", "info", "-q", folder));
  compare(ours, decode_heic(COUNT), COUNT, 0.125);
}

static void time_export(void) {
  enum { COUNT = 4 };
  const char *folder = make_copies((GStrv)WORDS(heic), COUNT), *project = output("a.mosaic");
  const char *picture = test_write_photo(test_folder(), "main.jpg", test_picture_scene(1, 400, 400));
  printf("Exporting 64 cells from %d HEICs, with every crop\n", COUNT);
  measure(NULL, WORDS(MOSAIC_PROGRAM, "generate", "-q", picture, "--library", folder, "--style", "texture", "--use-all",
                      "--columns", "8", "--project", project));
  Cost theirs = decode_heic(COUNT);
  for (int i = 0; i < 2; i++) {
    const char *pixels = i ? "512" : "256";
    g_autofree char *label = g_strconcat("mosaic render --tile-pixels ", pixels, NULL);
    Cost ours =
        measure(label, WORDS(MOSAIC_PROGRAM, "render", "-q", project, "--tile-pixels", pixels, "-o", output("a.jpg")));
    printf("  as long as %.1f whole decodes of each\n", ours.cpu / theirs.cpu);
  }
}

static Cost open_again(const char *label, const char *path) {
  const char *const *words = WORDS(MOSAIC_PROGRAM, "library", "list", "-q", path);
  measure(NULL, words);
  return measure(label, words);
}

/* The second opening reads no photo, so their size does not matter. */
static void time_archive(void) {
  enum { COUNT = 15000 };
  g_setenv("MOSAIC_MODELS", test_folder(), TRUE);
  const char *tidy = make_small_photos(source, COUNT), *export = test_folder(), *archive = output("takeout.tar");
  g_auto(GStrv) photos = list_files(tidy);
  for (int i = 0; i < COUNT; i++) {
    const char *sidecar = "{\"photoTakenTime\": {\"timestamp\": \"1675557000\"}}";
    g_autofree char *name = g_strdup_printf("Takeout/Google Photos/Photos from %d/IMG_%d.jpg", 2010 + i / 1000, i);
    g_autofree char *sidecar_name = g_strconcat(name, ".supplemental-metadata.json", NULL);
    test_write_file(export, sidecar_name, sidecar, strlen(sidecar));
    if (link(photos[i], test_path(export, name)) != 0)
      g_error("Cannot link %s", name);
  }
  measure(NULL, WORDS("tar", "-cf", archive, "-C", export, "Takeout"));
  printf("Opening %d photos a second time\n", COUNT);
  Cost folder = open_again("a tidy folder", tidy), packed = open_again("a Takeout in an archive", archive);
  Cost unpacked = open_again("the same, unpacked", export);
  printf("  %.2f and %.2f times the folder's CPU time; the target is 2\n", packed.cpu / folder.cpu,
         unpacked.cpu / folder.cpu);
}

/* Full HD at 12 Mbit/s, with a cut every four seconds. */
static void time_video(void) {
  enum { SECONDS = 60 };
  const char *folder = make_camera_photos(source, SECONDS / 4), *film = output("film.mp4");
  measure(NULL, WORDS("ffmpeg", "-v", "error", "-framerate", "1/4", "-i", test_path(folder, "%06d.jpg"), "-vf",
                      "scale=2400:-2,fps=24,crop=1920:1080:mod(n\\,96)*4:300", "-preset", "ultrafast", "-g", "96",
                      "-b:v", "12M", "-pix_fmt", "yuv420p", film));
  printf("Stills from %d seconds of film\n", SECONDS);
  Cost ours = measure("mosaic library info", WORDS(MOSAIC_PROGRAM, "library", "info", "-q", film));
  printf("  on two cores, %.3f of its playing time; the target is 0.25\n", ours.cpu / 2 / SECONDS);
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*run)(void);
  } parts[] = {{"jpeg", time_jpegs},
               {"heic", time_heics},
               {"export", time_export},
               {"video", time_video},
               {"archive", time_archive}};
  if (argc < 3) {
    fprintf(stderr, "Usage: %s PHOTOS PHONE.heic [jpeg|heic|export|video|archive]\n", argv[0]);
    return 2;
  }
  source = argv[1];
  heic = argv[2];
  setvbuf(stdout, NULL, _IOLBF, 0);
  test_use_own_cache(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    if (!argv[3] || g_str_equal(argv[3], parts[i].name))
      parts[i].run();
  return 0;
}
