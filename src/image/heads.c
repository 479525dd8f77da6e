#include "image/heads.h"

#include "base/stretch.h"
#include "image/area.h"
#include "image/face-model.h"

#include <math.h>

/* The network sees faces from about 10 to 300 pixels high. Each look is at a copy with so many pixels. */
typedef struct {
  int pixels;
  double least_height, greatest_height; /* of a face that counts, beside the picture's short side */
} Look;

static const Look quick_looks[] = {{144000, 1.0 / 45, INFINITY}, {9000, 0.4, INFINITY}};
static const Look close_looks[] = {{450000, 0, 0.2}, {100000, 0.1, 0.7}, {25000, 0.2, INFINITY}, {6000, 0.4, INFINITY}};

/* Of faces that are sighted with the first score, about one in ten is real; with the second, nearly all are. */
#define DOUBTFUL_SCORE 0.2
#define SURE_SCORE 0.8
/* The main picture's faces are relit more than the rest, so a false one would show. Beside a sure face of its own size,
 * as in a couple's portrait, one needs less. */
#define MAIN_FACE_SCORE 0.7
#define COMPANION_SCORE 0.45
/* Enlarging further shows the network nothing new. */
#define MOST_ENLARGEMENT 2

static const MosaicArea whole = {0, 0, 1, 1};

static int in_whole_strides(double length, int pixels) {
  int strides = (int)(MIN(length, (double)pixels / MOSAIC_NETWORK_STRIDE) / MOSAIC_NETWORK_STRIDE + 0.5);
  return MOSAIC_NETWORK_STRIDE * MAX(strides, 1);
}

static void fade_transparency_to_grey(MosaicPicture *picture) {
  for (guint8 *pixel = picture->pixels; pixel < picture->pixels + mosaic_picture_bytes(picture); pixel += 4)
    for (int band = 0; band < 3; band++)
      pixel[band] = 128 + (pixel[band] - 128) * pixel[3] / 255;
}

/* Three bands, stretched a little to sides that the network takes. */
static MosaicPicture *resized(const MosaicPicture *picture, int width, int height) {
  MosaicPicture *result = mosaic_picture_new(width, height, 3);
  g_autoptr(MosaicPicture) reduced = NULL;
  if (picture->bands == 4 || 4 * width < 3 * picture->width || 4 * height < 3 * picture->height) {
    reduced = mosaic_picture_new(MIN(width, picture->width), MIN(height, picture->height), picture->bands);
    mosaic_picture_average(picture, (MosaicArea){0, 0, picture->width, picture->height}, reduced);
    if (reduced->bands == 4)
      fade_transparency_to_grey(reduced);
  }
  mosaic_stretch(reduced ? reduced : picture, width, height, (MosaicRect){0, 0, width, height}, result->pixels);
  return result;
}

/* Each look is made from the one before. It is smaller, unless the picture is too small for that to matter. */
static GArray *sight_faces(const MosaicPicture *picture, const Look *looks, int count) {
  GArray *sightings = g_array_new(FALSE, FALSE, sizeof(MosaicSighting));
  g_autoptr(MosaicPicture) last = NULL;
  g_autoptr(GArray) found = NULL;
  for (const Look *look = looks; mosaic_can_find_heads() && look < looks + count; look++) {
    double scale = MIN(sqrt((double)look->pixels / picture->width / picture->height), MOST_ENLARGEMENT);
    int width = in_whole_strides(picture->width * scale, look->pixels);
    int height = in_whole_strides(picture->height * scale, look->pixels);
    if (!last || width != last->width || height != last->height) {
      g_autoptr(MosaicPicture) larger = last;
      last = resized(larger ? larger : picture, width, height);
      g_clear_pointer(&found, g_array_unref);
      found = mosaic_network_run(mosaic_face_network(), mosaic_cpu_best_set(), last, DOUBTFUL_SCORE);
    }
    for (guint i = 0; i < found->len; i++) {
      MosaicSighting sighting = g_array_index(found, MosaicSighting, i);
      double share = sighting.box.height * picture->height / MIN(picture->width, picture->height);
      if (share >= look->least_height && share <= look->greatest_height)
        g_array_append_val(sightings, sighting);
    }
  }
  return sightings;
}

static int descending(double first, double second) {
  return (first < second) - (first > second);
}

static int best_first(gconstpointer first, gconstpointer second) {
  return descending(((const MosaicSighting *)first)->score, ((const MosaicSighting *)second)->score);
}

/* Of MosaicArea or MosaicHead. */
static int largest_first(gconstpointer first, gconstpointer second) {
  return descending(mosaic_area_size(*(const MosaicArea *)first), mosaic_area_size(*(const MosaicArea *)second));
}

static int weightiest_first(gconstpointer first, gconstpointer second) {
  const MosaicHead *one = first, *other = second;
  return descending(one->certainty * one->area.height, other->certainty * other->area.height);
}

static double mixed(double value, double other, double share) {
  return value + (other - value) * share;
}

/* Drops the later sightings that overlap this one, and gives the mean of those that agree with it. */
static MosaicSighting absorb_overlaps(GArray *sightings, guint index) {
  MosaicSighting *all = (MosaicSighting *)sightings->data, best = all[index], mean = best;
  double total = best.score * best.score;
  guint kept = index + 1;
  for (guint i = index + 1; i < sightings->len; i++) {
    MosaicSighting other = all[i];
    double common = mosaic_area_size(mosaic_area_overlap(best.box, other.box));
    double size = mosaic_area_size(best.box), other_size = mosaic_area_size(other.box);
    if (common <= 0.4 * MIN(size, other_size)) {
      all[kept++] = other;
    } else if (common > 0.5 * (size + other_size - common)) {
      total += other.score * other.score;
      double share = other.score * other.score / total;
      mean.box =
          (MosaicArea){mixed(mean.box.x, other.box.x, share), mixed(mean.box.y, other.box.y, share),
                       mixed(mean.box.width, other.box.width, share), mixed(mean.box.height, other.box.height, share)};
    }
  }
  g_array_set_size(sightings, kept);
  return mean;
}

/* Leaves one sighting of each face. GLib's sort is stable, so ties fall alike everywhere. */
static void merge_sightings(GArray *sightings) {
  g_array_sort(sightings, best_first);
  for (guint i = 0; i < sightings->len; i++) {
    MosaicSighting mean = absorb_overlaps(sightings, i);
    g_array_index(sightings, MosaicSighting, i) = mean;
  }
}

MosaicArea mosaic_head_around(MosaicArea face) {
  return mosaic_area_overlap(mosaic_area_within(face, (MosaicArea){-0.28, -0.42, 1.56, 1.49}), whole);
}

static double certainty_of(double score) {
  double share = MIN((score - DOUBTFUL_SCORE + 0.02) / (SURE_SCORE - DOUBTFUL_SCORE), 1);
  return share * sqrt(share);
}

GArray *mosaic_find_heads(const MosaicPicture *picture) {
  g_autoptr(GArray) sightings = sight_faces(picture, quick_looks, G_N_ELEMENTS(quick_looks));
  merge_sightings(sightings);
  GArray *heads = g_array_new(FALSE, FALSE, sizeof(MosaicHead));
  for (guint i = 0; i < sightings->len; i++) {
    MosaicSighting face = g_array_index(sightings, MosaicSighting, i);
    MosaicHead head = {mosaic_head_around(face.box), certainty_of(face.score)};
    if (mosaic_area_size(head.area) > 0)
      g_array_append_val(heads, head);
  }
  g_array_sort(heads, weightiest_first);
  g_array_set_size(heads, MIN(heads->len, MOSAIC_MOST_HEADS));
  g_array_sort(heads, largest_first);
  return heads;
}

static gboolean has_sure_companion(const GArray *sightings, MosaicArea face) {
  const MosaicArea surroundings = {-3, -1, 7, 3};
  for (guint i = 0; i < sightings->len; i++) {
    MosaicSighting other = g_array_index(sightings, MosaicSighting, i);
    if (other.score >= SURE_SCORE && other.box.height < 1.5 * face.height && face.height < 1.5 * other.box.height &&
        mosaic_area_size(mosaic_area_overlap(mosaic_area_within(other.box, surroundings), face)) > 0)
      return TRUE;
  }
  return FALSE;
}

/* A face that is turned away is a sliver. Its box grows away from the nose, to take in the cheek and the ear. */
static MosaicArea widened(MosaicSighting face, const MosaicPicture *picture) {
  const double usual_shape = 0.78;
  MosaicArea box = face.box;
  double lacking = MAX(usual_shape * box.height * picture->height / picture->width - box.width, 0);
  box.x -= lacking * CLAMP((face.nose_x - box.x) / box.width, 0, 1);
  box.width += lacking;
  return box;
}

GArray *mosaic_find_faces(const MosaicPicture *picture) {
  g_autoptr(GArray) sightings = sight_faces(picture, close_looks, G_N_ELEMENTS(close_looks));
  merge_sightings(sightings);
  GArray *faces = g_array_new(FALSE, FALSE, sizeof(MosaicArea));
  for (guint i = 0; i < sightings->len; i++) {
    MosaicSighting face = g_array_index(sightings, MosaicSighting, i);
    MosaicArea inside = mosaic_area_overlap(widened(face, picture), whole);
    gboolean is_likely =
        face.score >= MAIN_FACE_SCORE || (face.score >= COMPANION_SCORE && has_sure_companion(sightings, face.box));
    if (is_likely && mosaic_area_size(inside) > 0)
      g_array_append_val(faces, inside);
  }
  g_array_sort(faces, largest_first);
  return faces;
}
