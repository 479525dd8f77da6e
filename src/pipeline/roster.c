#include "pipeline/roster.h"

#include "formats/binary.h"

MosaicKnownPhoto mosaic_known_photo_of(const MosaicPhoto *photo) {
  return (MosaicKnownPhoto){photo->id, TRUE, mosaic_checksum(photo->name, strlen(photo->name)), photo->fingerprint};
}

static int compare_ids(gconstpointer first, gconstpointer second) {
  guint64 one = ((const MosaicKnownPhoto *)first)->id, other = ((const MosaicKnownPhoto *)second)->id;
  return (one > other) - (one < other);
}

void mosaic_roster_sort(GArray *photos) {
  g_array_sort(photos, compare_ids);
  MosaicKnownPhoto *each = (MosaicKnownPhoto *)photos->data;
  guint kept = 0;
  for (guint i = 0; i < photos->len; i++)
    if (kept == 0 || each[kept - 1].id != each[i].id)
      each[kept++] = each[i];
  g_array_set_size(photos, kept);
}

const MosaicKnownPhoto *mosaic_roster_find(const MosaicRoster *roster, guint64 id) {
  if (!roster || roster->len == 0)
    return NULL;
  return bsearch(&(MosaicKnownPhoto){.id = id}, roster->data, roster->len, sizeof(MosaicKnownPhoto), compare_ids);
}

gboolean mosaic_roster_knows_all(const MosaicRoster *roster, const MosaicLibrary *library) {
  for (int photo = 0; photo < mosaic_library_count(library); photo++) {
    const MosaicKnownPhoto *known = mosaic_roster_find(roster, mosaic_library_photo(library, photo)->id);
    if (!known || !known->has_look)
      return FALSE;
  }
  return TRUE;
}

enum { ANOTHER_PHOTO = G_MAXINT };

/* Lower is more alike. Between the shots of a burst, a name that has stayed tips the balance. */
static int unlikeness(const MosaicKnownPhoto *known, const MosaicKnownPhoto *arrival) {
  enum { MOST_BITS = 24 };
  gboolean has_its_name = known->name == arrival->name;
  /* This rules out nearly all pairs, at a hundredth of the cost of their distance. */
  if (!has_its_name && known->look.pattern && arrival->look.pattern &&
      __builtin_popcountll(known->look.pattern ^ arrival->look.pattern) > MOST_BITS)
    return ANOTHER_PHOTO;
  int distance = mosaic_fingerprints_distance(&known->look, &arrival->look);
  if (distance > MOSAIC_SAME_PHOTO_DISTANCE)
    return ANOTHER_PHOTO;
  return has_its_name ? distance : 2 * distance + 1;
}

typedef struct {
  const MosaicKnownPhoto *known; /* or NULL */
  int unlikeness;
} Nearest;

static Nearest nearest_among(const GPtrArray *photos, const MosaicKnownPhoto *arrival) {
  Nearest nearest = {NULL, ANOTHER_PHOTO};
  for (guint i = 0; i < photos->len; i++) {
    int own = unlikeness(photos->pdata[i], arrival);
    if (own < nearest.unlikeness)
      nearest = (Nearest){photos->pdata[i], own};
  }
  return nearest;
}

typedef struct {
  GPtrArray *missing, *present; /* MosaicKnownPhoto with looks */
  GHashTable *missing_by_name;  /* NULL for a name that several have */
} Census;

static void clear_census(Census *census) {
  g_ptr_array_unref(census->missing);
  g_ptr_array_unref(census->present);
  g_hash_table_unref(census->missing_by_name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Census, clear_census)

static Census take_census(const MosaicRoster *roster, const MosaicLibrary *library) {
  Census census = {g_ptr_array_new(), g_ptr_array_new(), g_hash_table_new(NULL, NULL)};
  g_autoptr(GHashTable) ids = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (int photo = 0; photo < mosaic_library_count(library); photo++)
    g_hash_table_add(ids, (gpointer)&mosaic_library_photo(library, photo)->id);
  for (guint i = 0; roster && i < roster->len; i++) {
    MosaicKnownPhoto *known = &g_array_index(roster, MosaicKnownPhoto, i);
    gpointer name = GUINT_TO_POINTER(known->name);
    if (known->has_look && g_hash_table_contains(ids, &known->id)) {
      g_ptr_array_add(census.present, known);
    } else if (known->has_look) {
      g_ptr_array_add(census.missing, known);
      gboolean is_taken = g_hash_table_contains(census.missing_by_name, name);
      g_hash_table_insert(census.missing_by_name, name, is_taken ? NULL : known);
    }
  }
  return census;
}

/* A new photo can only be the known one that it is most like, and only if that one is missing. */
static Nearest find_predecessor(const Census *census, const MosaicKnownPhoto *arrival) {
  /* When a program has tagged every photo, this keeps the search from growing with the square of their number. */
  enum { ONLY_SAVED_AGAIN = 8 };
  const MosaicKnownPhoto *namesake = g_hash_table_lookup(census->missing_by_name, GUINT_TO_POINTER(arrival->name));
  Nearest nearest = {namesake, namesake ? unlikeness(namesake, arrival) : ANOTHER_PHOTO};
  if (nearest.unlikeness <= ONLY_SAVED_AGAIN)
    return nearest;
  nearest = nearest_among(census->missing, arrival);
  if (nearest.known && nearest_among(census->present, arrival).unlikeness < nearest.unlikeness)
    nearest.known = NULL;
  return nearest;
}

GHashTable *mosaic_roster_find_successors(const MosaicRoster *roster, const MosaicLibrary *library) {
  GHashTable *successors = g_hash_table_new(g_int64_hash, g_int64_equal);
  g_auto(Census) census = take_census(roster, library);
  g_autofree int *unlikenesses = g_new(int, mosaic_library_count(library));
  for (int photo = 0; census.missing->len > 0 && photo < mosaic_library_count(library); photo++) {
    MosaicKnownPhoto arrival = mosaic_known_photo_of(mosaic_library_photo(library, photo));
    Nearest nearest = mosaic_roster_find(roster, arrival.id) ? (Nearest){0} : find_predecessor(&census, &arrival);
    if (!nearest.known)
      continue;
    int rival = GPOINTER_TO_INT(g_hash_table_lookup(successors, &nearest.known->id)) - 1;
    unlikenesses[photo] = nearest.unlikeness;
    if (rival < 0 || nearest.unlikeness < unlikenesses[rival])
      g_hash_table_insert(successors, (gpointer)&nearest.known->id, GINT_TO_POINTER(photo + 1));
  }
  return successors;
}
