/* Cells are put in order of likeness and cut into families. A family visits a few others, near and far, and from each
 * a cell takes the tile that suits it best in comparison with the rest of its family. */
#include "match/kin.h"

#include "base/parallel.h"
#include "match/sketch.h"

enum { FAMILY_SIZE = 16, VISITS = MOSAIC_KIN_SUGGESTIONS };

struct MosaicKin {
  const MosaicShortlists *lists;
  MosaicDice dice;
  MosaicSketch *looks, *tiles; /* by cell */
  int *sketched;               /* by cell: the photo that its sketch in `tiles` shows */
  int *order;                  /* the unpinned cells */
  int count, family_count;
  int strides[VISITS]; /* from a family to those that it visits */
  MosaicTask *task;
};

typedef struct {
  const int *cells;
  int count;
} Family;

static Family family_at(const MosaicKin *kin, gint64 number) {
  return (Family){kin->order + number * FAMILY_SIZE, (int)MIN(FAMILY_SIZE, kin->count - number * FAMILY_SIZE)};
}

static gboolean sketch_looks(gint64 number, int worker, gpointer data, GError **error) {
  MosaicKin *kin = data;
  Family family = family_at(kin, number);
  for (const int *cell = family.cells; cell < family.cells + family.count; cell++) {
    MosaicSite site = mosaic_shortlists_site(kin->lists, *cell);
    mosaic_sketch_draw(&kin->looks[*cell], &site.job->looks, site.cell * site.job->hues);
    kin->sketched[*cell] = MOSAIC_NO_PHOTO;
  }
  return TRUE;
}

MosaicKin *mosaic_kin_new(const MosaicShortlists *lists, MosaicTask *task, GError **error) {
  int cells = lists->board->cell_count;
  g_autoptr(MosaicKin) kin = g_new(MosaicKin, 1);
  *kin = (MosaicKin){.lists = lists,
                     .looks = g_new(MosaicSketch, cells),
                     .tiles = g_new(MosaicSketch, cells),
                     .sketched = g_new(int, cells),
                     .order = g_new(int, cells)};
  for (int cell = 0; cell < cells; cell++)
    if (lists->board->pinned[cell] == MOSAIC_NO_PHOTO)
      kin->order[kin->count++] = cell;
  kin->family_count = (kin->count + FAMILY_SIZE - 1) / FAMILY_SIZE;
  return mosaic_parallel_for(task, kin->family_count, sketch_looks, kin, error) ? g_steal_pointer(&kin) : NULL;
}

void mosaic_kin_free(MosaicKin *kin) {
  g_free(kin->looks);
  g_free(kin->tiles);
  g_free(kin->sketched);
  g_free(kin->order);
  g_free(kin);
}

static gboolean sketch_tiles(gint64 number, int worker, gpointer data, GError **error) {
  MosaicKin *kin = data;
  Family family = family_at(kin, number);
  for (const int *cell = family.cells; cell < family.cells + family.count; cell++) {
    if (kin->sketched[*cell] == kin->lists->photos[*cell])
      continue;
    kin->sketched[*cell] = kin->lists->photos[*cell];
    const MosaicJob *job = mosaic_shortlists_site(kin->lists, *cell).job;
    mosaic_sketch_draw(&kin->tiles[*cell], &job->tiles,
                       mosaic_offer_tile(job, mosaic_shortlists_own(kin->lists, *cell)));
  }
  return TRUE;
}

/* Stores a photo for each guest, or MOSAIC_NO_PHOTO. */
static void visit(const MosaicKin *kin, Family guests, const MosaicPatchWeights *weights, Family hosts,
                  int photos[FAMILY_SIZE]) {
  float guesses[FAMILY_SIZE][FAMILY_SIZE], means[FAMILY_SIZE] = {0};
  for (int guest = 0; guest < guests.count; guest++) {
    mosaic_sketch_guess(&kin->looks[guests.cells[guest]], &weights[guest], kin->tiles, hosts.cells, hosts.count,
                        guesses[guest]);
    for (int host = 0; host < hosts.count; host++)
      means[host] += guesses[guest][host] / (float)guests.count;
  }
  for (int guest = 0; guest < guests.count; guest++) {
    float *own = guesses[guest];
    photos[guest] = MOSAIC_NO_PHOTO;
    for (int tries = 0; tries < hosts.count && photos[guest] == MOSAIC_NO_PHOTO; tries++) {
      int best = 0;
      float least = INFINITY;
      for (int host = 0; host < hosts.count; host++) {
        best = own[host] - means[host] < least ? host : best;
        least = mosaic_lesser(least, own[host] - means[host]);
      }
      own[best] = INFINITY;
      if (!mosaic_shortlist_find(&kin->lists->lists[guests.cells[guest]], kin->lists->photos[hosts.cells[best]]))
        photos[guest] = kin->lists->photos[hosts.cells[best]];
    }
  }
}

static gboolean suggest(gint64 number, int worker, gpointer data, GError **error) {
  const MosaicKin *kin = data;
  Family family = family_at(kin, number);
  MosaicPatchWeights weights[FAMILY_SIZE];
  for (int i = 0; i < family.count; i++) {
    MosaicSite site = mosaic_shortlists_site(kin->lists, family.cells[i]);
    weights[i] = mosaic_patch_weights(mosaic_job_stencil(site.job, site.cell), site.job->tiles.samples);
  }
  for (int turn = 0; turn < VISITS; turn++) {
    int photos[FAMILY_SIZE];
    visit(kin, family, weights, family_at(kin, (number + kin->strides[turn]) % kin->family_count), photos);
    for (int i = 0; i < family.count; i++)
      if (photos[i] != MOSAIC_NO_PHOTO)
        mosaic_shortlists_add(kin->lists, family.cells[i], photos[i]);
    if (!mosaic_task_continues(kin->task, error))
      return FALSE;
  }
  return TRUE;
}

/* The first stride stays 0. The others are of every order of magnitude, and go both ways so that cells can swap. */
static void choose_strides(MosaicKin *kin) {
  int pairs = VISITS / 2, magnitudes = (int)g_bit_storage(kin->family_count / 2);
  for (int pair = 0; pair < pairs; pair++) {
    int least = 1 << (pair * magnitudes + mosaic_dice_roll(&kin->dice, magnitudes)) / pairs;
    kin->strides[2 * pair + 1] = (least + mosaic_dice_roll(&kin->dice, least)) % kin->family_count;
    kin->strides[2 * pair + 2] = kin->family_count - kin->strides[2 * pair + 1];
  }
}

gboolean mosaic_kin_suggest(MosaicKin *kin, MosaicTask *task, GError **error) {
  if (kin->count == 0)
    return TRUE;
  kin->task = task;
  mosaic_sketch_order(kin->looks, kin->order, kin->count, &kin->dice);
  choose_strides(kin);
  return mosaic_parallel_for(task, kin->family_count, sketch_tiles, kin, error) &&
         mosaic_parallel_for(task, kin->family_count, suggest, kin, error);
}
