#include "match/suggest.h"

#include "match/sketch.h"
#include "platform/memory.h"

enum {
  WIDTH = MOSAIC_PANEL_WIDTH,
  FAMILY_SIZE = 32,
  VISITS = 7, /* panels that a family looks at in a round */
  UNUSED_VISITS = 16,
  STEPS_OF_JITTER = 20,
  FEW_VARIANTS = 8,
  ORDERS = 4,
  JITTERS = 4096,
  ITEMS_A_PORTION = 256,
};

/* What a guess is multiplied by to weigh it against costs and prices. */
#define COST_OF_GUESS 1.25f
/* How far prices and corrections are believed. For the rest, a photo counts by how much better it suits a cell than
 * the cell's family. */
#define TRUST 0.3f
/* Keeps values above 0, as keys need them. */
#define HEADROOM 10000

/* A photo as one of its tiles. */
typedef struct {
  MosaicTileSketch sketch;
  int tile;
  float correction;
} Candidate;

typedef struct {
  int *photos; /* some may be MOSAIC_NO_PHOTO */
  int count;
  MosaicPanel *panels;
  int panel_count;
} Display;

struct MosaicSuggester {
  const MosaicShortlists *lists;
  const MosaicSeats *seats;
  MosaicDice dice;
  int round;
  float jitters[JITTERS + WIDTH];

  MosaicCellSketch *sketches; /* by cell */
  int hue;                    /* of those */
  Candidate *candidates;      /* by photo */

  /* By likeness: the unpinned cells and, if photos may go unused, the photos as −1 − photo. */
  int *orders[ORDERS], order_length;
  gboolean orders_photos;

  /* This round's. */
  int *cells;         /* in order */
  int *unused_before; /* by family */
  Display held, unused;
  int visit_count, strides[VISITS];
  int each, *suggestions; /* by cell */
  float step;
};

static void sketch_cells(int start, int end, gpointer data) {
  MosaicSuggester *suggester = data;
  const MosaicBoard *board = suggester->lists->board;
  for (int cell = start; cell < end; cell++) {
    int step = mosaic_board_class_of(board, cell);
    mosaic_sketch_cell(&suggester->sketches[cell], &suggester->lists->jobs[step], cell - board->classes[step].first,
                       suggester->hue);
  }
}

static float scale_of(const MosaicSuggester *suggester, int cell) {
  return suggester->sketches[cell].weight * (float)mosaic_shortlists_weight(suggester->lists, cell);
}

static void sketch_candidate(const MosaicSuggester *suggester, Candidate *candidate, int step, int tile) {
  if (candidate->tile != tile)
    mosaic_sketch_tile(&candidate->sketch, &suggester->lists->jobs[step], tile, suggester->lists->tile_weights[step]);
  candidate->tile = tile;
}

static void sketch_plain_tiles(int start, int end, gpointer data) {
  const MosaicSuggester *suggester = data;
  const MosaicShortlists *lists = suggester->lists;
  for (int photo = start; photo < end; photo++) {
    suggester->candidates[photo] = (Candidate){.tile = MOSAIC_NO_TILE};
    sketch_candidate(suggester, &suggester->candidates[photo], mosaic_board_class_of(lists->board, 0),
                     photo * lists->jobs->variants);
  }
}

static void make_orders(int start, int end, gpointer data) {
  MosaicSuggester *suggester = data;
  const MosaicBoard *board = suggester->lists->board;
  g_autofree MosaicPoint *points = g_new(MosaicPoint, suggester->order_length);
  for (int order = start; order < end; order++) {
    int count = 0;
    for (int cell = 0; cell < board->cell_count; cell++)
      if (board->pinned[cell] == MOSAIC_NO_PHOTO)
        points[count++] = mosaic_point_of_cell(&suggester->sketches[cell], cell);
    for (int photo = 0; suggester->orders_photos && photo < board->variety.photos; photo++)
      points[count++] = mosaic_point_of_tile(&suggester->candidates[photo].sketch, -1 - photo);
    MosaicDice dice = mosaic_dice_for(order, 0);
    mosaic_points_order(points, count, &dice);
    suggester->orders[order] = g_new(int, count);
    for (int i = 0; i < count; i++)
      suggester->orders[order][i] = points[i].index;
  }
}

static Display display_new(int room) {
  return (Display){.photos = g_new(int, room),
                   .panels = mosaic_allocate_large((room / WIDTH + 1) * sizeof(MosaicPanel))};
}

static void display_clear(Display *display) {
  g_free(display->photos);
  g_aligned_free(display->panels);
}

MosaicSuggester *mosaic_suggester_new(const MosaicShortlists *lists, const MosaicSeats *seats, GError **error) {
  const MosaicBoard *board = lists->board;
  int cells = 0, photos = board->variety.photos;
  for (int cell = 0; cell < board->cell_count; cell++)
    cells += board->pinned[cell] == MOSAIC_NO_PHOTO;
  int unused = board->least == 0 ? photos : 0;
  g_autoptr(MosaicSuggester) suggester = g_new(MosaicSuggester, 1);
  *suggester = (MosaicSuggester){.lists = lists,
                                 .seats = seats,
                                 .sketches = g_new(MosaicCellSketch, board->cell_count),
                                 .candidates = g_new(Candidate, photos),
                                 .order_length = cells + unused,
                                 .orders_photos = unused > 0,
                                 .cells = g_new(int, cells),
                                 .unused_before = g_new(int, cells / FAMILY_SIZE + 1),
                                 .held = display_new(cells),
                                 .unused = display_new(unused)};
  mosaic_dice_fill(&suggester->dice, suggester->jitters, G_N_ELEMENTS(suggester->jitters));
  gboolean is_ready =
      mosaic_team_run(lists->team, board->cell_count, ITEMS_A_PORTION, sketch_cells, suggester, error) &&
      mosaic_team_run(lists->team, photos, ITEMS_A_PORTION, sketch_plain_tiles, suggester, error) &&
      mosaic_team_run(lists->team, ORDERS, 1, make_orders, suggester, error);
  return is_ready ? g_steal_pointer(&suggester) : NULL;
}

void mosaic_suggester_free(MosaicSuggester *suggester) {
  g_free(suggester->sketches);
  g_free(suggester->candidates);
  for (int i = 0; i < ORDERS; i++)
    g_free(suggester->orders[i]);
  g_free(suggester->cells);
  g_free(suggester->unused_before);
  display_clear(&suggester->held);
  display_clear(&suggester->unused);
  g_free(suggester);
}

/* A photo stands as the tile of one of its holders. What the guess is out by there, it is mostly out by elsewhere. */
static void update_candidates(int start, int end, gpointer data) {
  const MosaicSuggester *suggester = data;
  const MosaicShortlists *lists = suggester->lists;
  int variants = lists->jobs->variants;
  for (int photo = start; photo < end; photo++) {
    const MosaicPhotoSeats *seats = &suggester->seats->photos[photo];
    if (seats->count == 0)
      continue;
    Candidate *candidate = &suggester->candidates[photo];
    int cell = seats->held[suggester->round % seats->count].holder;
    const MosaicShortlist *list = &lists->lists[cell];
    int place = mosaic_shortlist_find(list, photo);
    /* Of many variants, the holder's may suit nobody else, so others get a turn. */
    gboolean tries_another = variants > FEW_VARIANTS && (photo + suggester->round) % 2;
    MosaicDice dice = mosaic_dice_for(suggester->round, photo);
    int variant = tries_another ? mosaic_dice_roll(&dice, variants) : list->variants[place];
    sketch_candidate(suggester, candidate, mosaic_board_class_of(lists->board, cell), photo * variants + variant);
    if (tries_another)
      continue;
    float distance = list->costs[place] / mosaic_greater(scale_of(suggester, cell), 1);
    candidate->correction =
        distance / COST_OF_GUESS - mosaic_sketch_guess(&suggester->sketches[cell], &candidate->sketch);
  }
}

/* Each cell shows its photo, and those without a seat show the photos that have a vacant one. */
static void arrange_displays(MosaicSuggester *suggester) {
  const MosaicBoard *board = suggester->lists->board;
  const MosaicPhotoSeats *seats = suggester->seats->photos;
  const int *order = suggester->orders[suggester->round % ORDERS];
  Display *held = &suggester->held, *unused = &suggester->unused;
  held->count = unused->count = 0;
  for (int i = 0, vacant = 0; i < suggester->order_length; i++) {
    if (order[i] < 0) {
      int photo = -1 - order[i];
      if (seats[photo].count + seats[photo].vacancies == 0 && mosaic_board_room(board, photo) > 0)
        unused->photos[unused->count++] = photo;
      continue;
    }
    int photo = suggester->lists->photos[order[i]];
    for (; photo == MOSAIC_NO_PHOTO && vacant < board->variety.photos; vacant++)
      if (seats[vacant].vacancies > 0)
        photo = vacant;
    suggester->unused_before[held->count / FAMILY_SIZE] = unused->count;
    suggester->cells[held->count] = order[i];
    held->photos[held->count++] = photo;
  }
  held->panel_count = (held->count + WIDTH - 1) / WIDTH;
  unused->panel_count = (unused->count + WIDTH - 1) / WIDTH;
}

static void fill_panel(const MosaicSuggester *suggester, const Display *display, int number) {
  static const Candidate nobody = {.tile = MOSAIC_NO_TILE};
  MosaicPanel *panel = &display->panels[number];
  for (int lane = 0; lane < WIDTH; lane++) {
    int index = number * WIDTH + lane, photo = index < display->count ? display->photos[index] : MOSAIC_NO_PHOTO;
    const Candidate *candidate = photo == MOSAIC_NO_PHOTO ? &nobody : &suggester->candidates[photo];
    for (int i = 0; i < MOSAIC_SKETCH_LENGTH; i++)
      panel->sketches[i][lane] = candidate->sketch.values[i];
    panel->corrections[lane] = display == &suggester->held ? candidate->correction : 0;
    panel->prices[lane] = photo == MOSAIC_NO_PHOTO ? INFINITY : mosaic_seats_price(suggester->seats, photo);
    panel->photos[lane] = photo;
  }
}

static void fill_panels(int start, int end, gpointer data) {
  const MosaicSuggester *suggester = data;
  for (int number = start, held = suggester->held.panel_count; number < end; number++)
    if (number < held)
      fill_panel(suggester, &suggester->held, number);
    else
      fill_panel(suggester, &suggester->unused, number - held);
}

/* The first stride stays 0. The others are of every order of magnitude, and go both ways so that cells can swap. */
static void choose_strides(MosaicSuggester *suggester) {
  int panels = suggester->held.panel_count;
  suggester->visit_count = MIN(panels, VISITS);
  int pairs = suggester->visit_count / 2, stride = 0;
  for (int visit = 0; visit < suggester->visit_count; visit++)
    suggester->strides[visit] = visit;
  if (suggester->visit_count == panels)
    return;
  int magnitudes = (int)g_bit_storage(panels / 2);
  for (int pair = 0; pair < pairs; pair++) {
    int least = 1 << (pair * magnitudes + mosaic_dice_roll(&suggester->dice, magnitudes)) / pairs;
    stride = MAX(stride + 1, MIN(least + mosaic_dice_roll(&suggester->dice, least), panels / 2 - (pairs - pair)));
    suggester->strides[2 * pair + 1] = stride;
    if (2 * pair + 2 < suggester->visit_count)
      suggester->strides[2 * pair + 2] = panels - stride;
  }
}

/* For each place across the panels, the photo that looks the cheapest so far. */
typedef struct {
  float values[MOSAIC_PANEL_WIDTH];
  int photos[MOSAIC_PANEL_WIDTH];
} Finds;

/* The best finds that are not listed yet. */
MOSAIC_VECTORISED static void pick(const MosaicShortlist *list, const Finds *finds, int each, int *picked) {
  gint32 keys[WIDTH], is_listed[WIDTH];
  for (int lane = 0; lane < WIDTH; lane++)
    is_listed[lane] = finds->photos[lane] == MOSAIC_NO_PHOTO;
  for (int i = 0; i < list->count; i++)
    for (int lane = 0; lane < WIDTH; lane++)
      is_listed[lane] |= finds->photos[lane] == list->photos[i];
  for (int lane = 0; lane < WIDTH; lane++)
    keys[lane] = is_listed[lane] ? G_MAXINT32 : mosaic_key_of(mosaic_greater(finds->values[lane], 0), lane);

  for (int count = 0; count < each; count++) {
    gint32 least = G_MAXINT32;
    for (int lane = 0; lane < WIDTH; lane++)
      least = MIN(least, keys[lane]);
    if (least == G_MAXINT32)
      return;
    int photo = picked[count] = finds->photos[least % WIDTH];
    for (int lane = 0; lane < WIDTH; lane++)
      keys[lane] = finds->photos[lane] == photo ? G_MAXINT32 : keys[lane];
  }
}

MOSAIC_VECTORISED static void visit_panel(const MosaicSuggester *suggester, const int *cells, int count, int visit,
                                          float trust, const MosaicPanel *restrict panel, Finds *restrict finds) {
  float guesses[FAMILY_SIZE][WIDTH], offsets[WIDTH] = {0};
  for (int i = 0; i < count; i++) {
    mosaic_sketch_guess_panel(&suggester->sketches[cells[i]], panel, guesses[i]);
    for (int lane = 0; lane < WIDTH; lane++)
      offsets[lane] += guesses[i][lane];
  }
  for (int lane = 0; lane < WIDTH; lane++)
    offsets[lane] = trust * panel->corrections[lane] - (1 - trust) * offsets[lane] / (float)count + HEADROOM;

  for (int i = 0; i < count; i++) {
    const float *jitters = suggester->jitters + (cells[i] * 67U + visit * 1031U + suggester->round * 331U) % JITTERS;
    float inverse_scale = trust / (COST_OF_GUESS * mosaic_greater(scale_of(suggester, cells[i]), 1)),
          jitter = STEPS_OF_JITTER * suggester->step;
    for (int lane = 0; lane < WIDTH; lane++) {
      float value = guesses[i][lane] + offsets[lane] + inverse_scale * (panel->prices[lane] + jitter * jitters[lane]);
      int is_better = -(value < finds[i].values[lane]);
      finds[i].photos[lane] = (panel->photos[lane] & is_better) | (finds[i].photos[lane] & ~is_better);
      finds[i].values[lane] = mosaic_lesser(value, finds[i].values[lane]);
    }
  }
}

static void clear_finds(Finds *finds, int count) {
  for (int i = 0; i < count; i++)
    for (int lane = 0; lane < WIDTH; lane++) {
      finds[i].values[lane] = INFINITY;
      finds[i].photos[lane] = MOSAIC_NO_PHOTO;
    }
}

static void suggest_to_family(int start, int end, gpointer data) {
  const MosaicSuggester *suggester = data;
  const Display *held = &suggester->held, *unused = &suggester->unused;
  const int *cells = suggester->cells + start;
  int count = end - start, of_unused = unused->count > 0 ? suggester->each / 3 : 0;
  Finds finds[FAMILY_SIZE];
  clear_finds(finds, count);
  for (int visit = 0; visit < suggester->visit_count; visit++)
    visit_panel(suggester, cells, count, visit, TRUST,
                &held->panels[(start / WIDTH + suggester->strides[visit]) % held->panel_count], finds);
  for (int i = 0; i < count; i++)
    pick(&suggester->lists->lists[cells[i]], &finds[i], suggester->each - of_unused,
         suggester->suggestions + (gsize)cells[i] * suggester->each + of_unused);
  if (of_unused == 0)
    return;

  int visits = MIN(UNUSED_VISITS, unused->panel_count);
  int first =
      CLAMP(suggester->unused_before[start / FAMILY_SIZE] / WIDTH - visits / 2, 0, unused->panel_count - visits);
  clear_finds(finds, count);
  for (int visit = 0; visit < visits; visit++)
    visit_panel(suggester, cells, count, visit, 1, &unused->panels[first + visit], finds);
  for (int i = 0; i < count; i++)
    pick(&suggester->lists->lists[cells[i]], &finds[i], of_unused,
         suggester->suggestions + (gsize)cells[i] * suggester->each);
}

gboolean mosaic_suggest(MosaicSuggester *suggester, int each, float step, GError **error) {
  const MosaicShortlists *lists = suggester->lists;
  const MosaicBoard *board = lists->board;
  g_autofree int *suggestions = suggester->suggestions = mosaic_no_photos((gsize)board->cell_count * each);
  suggester->each = each;
  suggester->step = step;
  arrange_displays(suggester);
  choose_strides(suggester);

  /* With a colour scheme, the hues take turns. */
  int hue = suggester->round % lists->jobs->hues;
  gboolean has_sketches = hue == suggester->hue;
  suggester->hue = hue;
  gboolean done = (has_sketches ||
                   mosaic_team_run(lists->team, board->cell_count, ITEMS_A_PORTION, sketch_cells, suggester, error)) &&
                  mosaic_team_run(lists->team, board->variety.photos, WIDTH, update_candidates, suggester, error) &&
                  mosaic_team_run(lists->team, suggester->held.panel_count + suggester->unused.panel_count, 2,
                                  fill_panels, suggester, error) &&
                  mosaic_team_run(lists->team, suggester->held.count, FAMILY_SIZE, suggest_to_family, suggester, error);
  suggester->round++;
  return done && mosaic_shortlists_add(lists, suggestions, each, suggester->seats, error);
}
