#include "library/library.h"

#include "colour/lab.h"
#include "library/pixels.h"
#include "mosaic/i18n.h"

/* The picture is judged as a mosaic of this many cells, each by its mean colour. A photo serves a cell if it is within
 * NEAR of it in CIEDE2000, and can serve USES of them before it becomes a pattern. */
enum { CELLS = 4096, USES = 24, NEAR = 10, COLOUR_STEP = 8, MOST_COLOURS = 8 };
#define LEAST_SHARE 0.005

/* Colours that are equal to within COLOUR_STEP, taken together. */
typedef struct {
  int count, sums[3];
  MosaicColour lab;
  int photos;     /* how many are near it */
  double lacking; /* cells that they cannot serve */
} Patch;

typedef struct {
  GArray *patches;
  int numbers[256 / COLOUR_STEP][256 / COLOUR_STEP][256 / COLOUR_STEP]; /* an index plus one */
} Palette;

static void palette_add(Palette *palette, const guint8 *rgb) {
  int *number = &palette->numbers[rgb[0] / COLOUR_STEP][rgb[1] / COLOUR_STEP][rgb[2] / COLOUR_STEP];
  if (!*number)
    *number = (int)g_array_set_size(palette->patches, palette->patches->len + 1)->len;
  Patch *patch = &g_array_index(palette->patches, Patch, *number - 1);
  patch->count++;
  for (int band = 0; band < 3; band++)
    patch->sums[band] += rgb[band];
}

static void mean_of(const Patch *patch, guint8 rgb[3]) {
  for (int band = 0; band < 3; band++)
    rgb[band] = (patch->sums[band] + patch->count / 2) / patch->count;
}

static GArray *patches_of(const MosaicPicture *colours) {
  g_autofree Palette *palette = g_new0(Palette, 1);
  GArray *patches = palette->patches = g_array_new(FALSE, TRUE, sizeof(Patch));
  for (gsize i = 0; i < mosaic_picture_bytes(colours); i += colours->bands)
    if (colours->bands == 3 || colours->pixels[i + 3] > 127)
      palette_add(palette, colours->pixels + i);
  for (guint i = 0; i < patches->len; i++) {
    guint8 rgb[3];
    mean_of(&g_array_index(patches, Patch, i), rgb);
    g_array_index(patches, Patch, i).lab = mosaic_lab_from_srgb(rgb);
  }
  return patches;
}

static GArray *photo_patches(MosaicLibrary *library, MosaicTask *task, GError **error) {
  g_autoptr(MosaicPicture) means = mosaic_picture_new(mosaic_library_count(library), 1, 3);
  for (int photo = 0; photo < means->width; photo++) {
    g_autoptr(MosaicPicture) preview = mosaic_library_preview(library, photo, error);
    if (!preview || !mosaic_task_continues(task, error))
      return NULL;
    MosaicPicture mean = {1, 1, 3, mosaic_picture_at(means, photo, 0)};
    mosaic_picture_average(preview, mosaic_picture_area(preview, MOSAIC_WHOLE_AREA), &mean);
  }
  return patches_of(means);
}

static GArray *cell_patches(const MosaicPicture *picture) {
  int columns = (int)CLAMP(sqrt((double)CELLS * picture->width / picture->height), 1, CELLS);
  g_autoptr(MosaicPicture) cells = mosaic_picture_new(columns, CELLS / columns, picture->bands);
  mosaic_picture_average(picture, mosaic_picture_area(picture, MOSAIC_WHOLE_AREA), cells);
  return patches_of(cells);
}

static int count_near(const GArray *patches, MosaicColour colour) {
  int count = 0;
  for (guint i = 0; i < patches->len; i++) {
    const Patch *patch = &g_array_index(patches, Patch, i);
    count += mosaic_ciede2000(patch->lab, colour) <= NEAR ? patch->count : 0;
  }
  return count;
}

static const char *name_of(const guint8 rgb[3]) {
  /* Up to each HSV hue: the dark, the middle and the light name. */
  static const struct {
    int hue;
    const char *names[3];
  } hues[] = {
      {14, {N_("dark red"), N_("red"), N_("pink")}},          {42, {N_("brown"), N_("orange"), N_("beige")}},
      {70, {N_("olive"), N_("yellow"), N_("light yellow")}},  {160, {N_("dark green"), N_("green"), N_("light green")}},
      {195, {N_("teal"), N_("turquoise"), N_("light blue")}}, {255, {N_("dark blue"), N_("blue"), N_("light blue")}},
      {310, {N_("purple"), N_("purple"), N_("lilac")}},       {345, {N_("purple"), N_("pink"), N_("pink")}},
      {361, {N_("dark red"), N_("red"), N_("pink")}},
  };
  static const char *const greys[] = {N_("black"), N_("dark grey"), N_("grey"), N_("light grey"), N_("white")};
  int red = rgb[0], green = rgb[1], blue = rgb[2];
  int most = MAX(red, MAX(green, blue)), range = most - MIN(red, MIN(green, blue));
  if (range < 20)
    return _(greys[(most + 20) / 60]);
  int sixths = most == red     ? 6 * range + green - blue
               : most == green ? 2 * range + blue - red
                               : 4 * range + red - green;
  int hue = 60 * sixths / range % 360, row = 0;
  while (hue >= hues[row].hue)
    row++;
  return _(hues[row].names[most < 150 ? 0 : 5 * range < 2 * most ? 2 : 1]);
}

typedef struct {
  MosaicMissingColour colour;
  double worst; /* the colour shown for a name is that of the patch which lacks most */
} Need;

static void add_need(GArray *needs, const Patch *patch) {
  MosaicMissingColour colour = {.photos = patch->photos};
  mean_of(patch, colour.rgb);
  colour.name = name_of(colour.rgb);
  guint i = 0;
  while (i < needs->len && strcmp(g_array_index(needs, Need, i).colour.name, colour.name) != 0)
    i++;
  Need *need = &g_array_index(g_array_set_size(needs, MAX(needs->len, i + 1)), Need, i);
  double share = need->colour.share + patch->lacking / CELLS;
  if (patch->lacking > need->worst)
    *need = (Need){colour, patch->lacking};
  need->colour.share = share;
}

static int most_needed_first(gconstpointer first, gconstpointer second) {
  double one = ((const Need *)first)->colour.share, other = ((const Need *)second)->colour.share;
  return (one < other) - (one > other);
}

GArray *mosaic_library_missing_colours(MosaicLibrary *library, const MosaicPicture *picture, MosaicTask *task,
                                       GError **error) {
  g_autoptr(GArray) photos = photo_patches(library, task, error);
  if (!photos)
    return NULL;
  g_autoptr(GArray) cells = cell_patches(picture);
  g_autoptr(GArray) needs = g_array_new(FALSE, TRUE, sizeof(Need));
  /* In a small library every photo has to repeat more often, and that is no colour's fault. */
  double uses = MAX(USES, 4.0 * CELLS / MAX(mosaic_library_count(library), 1));
  for (guint i = 0; i < cells->len; i++) {
    Patch *patch = &g_array_index(cells, Patch, i);
    if (!mosaic_task_continues(task, error))
      return NULL;
    patch->photos = count_near(photos, patch->lab);
    patch->lacking = patch->count * (1 - patch->photos * uses / count_near(cells, patch->lab));
    if (patch->lacking > 0)
      add_need(needs, patch);
  }
  g_array_sort(needs, most_needed_first);
  GArray *colours = g_array_new(FALSE, FALSE, sizeof(MosaicMissingColour));
  for (guint i = 0; i < MIN(needs->len, MOST_COLOURS) && g_array_index(needs, Need, i).colour.share >= LEAST_SHARE; i++)
    g_array_append_val(colours, g_array_index(needs, Need, i).colour);
  return colours;
}
