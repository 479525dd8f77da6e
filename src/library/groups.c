/* Near-duplicates, in linear time. A photo joins the first earlier photo that it resembles and that leads a group, so
 * a chain of small differences never joins unlike photos. */
#include "library/record.h"

/* Patterns are filed under each of their quarters. Two that differ in under 8 bits have a quarter that differs in at
 * most one, and those a little further apart usually do. Neighbours, as in a burst, are compared directly. */
enum {
  QUARTERS = 4,
  QUARTER_BITS = 16,
  MOST_FROM_A_SHELF = 32,
  NEIGHBOURS = 8,
  NEAR_BITS = 10,
  NEIGHBOUR_BITS = 16,
};

/* Shelves are linked lists of leaders; a link is an index plus one, and 0 ends a list. */
typedef struct {
  MosaicRecord *records;
  guint64 *patterns; /* side by side, since most comparisons need nothing else */
  int *shelves;
  int *next;
} Leaders;

static int shelf_of(guint64 pattern, int quarter) {
  return quarter << QUARTER_BITS | (guint16)(pattern >> (quarter * QUARTER_BITS));
}

static gboolean resemble(const Leaders *leaders, int photo, int other, int bits) {
  return __builtin_popcountll(leaders->patterns[photo] ^ leaders->patterns[other]) <= bits &&
         leaders->patterns[other] &&
         mosaic_fingerprints_share_colours(&leaders->records[photo].photo.fingerprint,
                                           &leaders->records[other].photo.fingerprint);
}

static int find_leader(const Leaders *leaders, int photo) {
  int found = photo;
  for (int neighbour = MAX(0, photo - NEIGHBOURS); neighbour < photo; neighbour++) {
    int leader = leaders->records[neighbour].photo.group;
    if (leader < found && resemble(leaders, photo, leader, NEIGHBOUR_BITS))
      found = leader;
  }
  for (int quarter = 0; quarter < QUARTERS; quarter++)
    for (int bit = 0; bit <= QUARTER_BITS; bit++) {
      int link = leaders->shelves[shelf_of(leaders->patterns[photo], quarter) ^ (guint16)(1 << bit)];
      for (int seen = 0; link && seen < MOST_FROM_A_SHELF;
           seen++, link = leaders->next[(link - 1) * QUARTERS + quarter])
        if (link - 1 < found && resemble(leaders, photo, link - 1, NEAR_BITS))
          found = link - 1;
    }
  return found;
}

static void shelve(Leaders *leaders, int photo) {
  for (int quarter = 0; quarter < QUARTERS; quarter++) {
    int *shelf = &leaders->shelves[shelf_of(leaders->patterns[photo], quarter)];
    leaders->next[photo * QUARTERS + quarter] = *shelf;
    *shelf = photo + 1;
  }
}

void mosaic_records_group(GArray *records) {
  g_autofree guint64 *patterns = g_new(guint64, records->len);
  g_autofree int *shelves = g_new0(int, QUARTERS << QUARTER_BITS);
  g_autofree int *next = g_new(int, QUARTERS * records->len);
  g_autoptr(GHashTable) by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
  Leaders leaders = {(MosaicRecord *)records->data, patterns, shelves, next};
  for (int index = 0; index < (int)records->len; index++) {
    MosaicPhoto *photo = &leaders.records[index].photo;
    const MosaicPhoto *copied = g_hash_table_lookup(by_id, &photo->id);
    patterns[index] = leaders.records[index].photo.fingerprint.pattern;
    photo->group = copied ? copied->group : patterns[index] ? find_leader(&leaders, index) : index;
    g_hash_table_insert(by_id, &photo->id, photo);
    if (photo->group == index && patterns[index])
      shelve(&leaders, index);
  }
}
