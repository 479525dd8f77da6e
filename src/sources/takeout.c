#include "sources/takeout.h"

/* Google cuts a sidecar's name to so many characters before its ".json", and a photo's to one more. */
enum { LONGEST_SIDECAR_STEM = 46 };
#define SIDECAR_WORDS ".supplemental-metadata"

static const char *const bins[] = {
    "Trash",
    "Bin",
    "Papierkorb",
    "Corbeille",
    "Papelera",
    "Cestino",
    "Prullenbak",
    "Lixeira",
    "Lixo",
    "Caixote do lixo",
    "Kosz",
    "Koš",
    "Kôš",
    "Kuka",
    "Papperskorg",
    "Papperskorgen",
    "Papirkurv",
    "Papirkurven",
    "Roskakori",
    "Paperera",
    "Coș de gunoi",
    "Çöp kutusu",
    "Çöp Kutusu",
    "Корзина",
    "Кошик",
    "Кошче",
    "Otpad",
    "Smeće",
    "Smetnjak",
    "Κάδος",
    "Κάδος απορριμμάτων",
    "Šiukšliadėžė",
    "Atkritne",
    "Prügikast",
    "Sampah",
    "Thùng rác",
    "ถังขยะ",
    "ट्रैश",
    "אשפה",
    "المهملات",
    "ゴミ箱",
    "휴지통",
    "回收站",
    "垃圾桶",
    NULL,
};

/* What follows the dash in an edited copy's name. A Mac writes accents apart from their letters. */
static const char *const edit_words[] = {
    "edited",     "bearbeitet", "modifié",      "modifie\u0301", "editado",   "editada",    "ha editado", "modificato",
    "modificata", "bewerkt",    "edytowane",    "editat",        "redigerad", "redigeret",  "redigert",   "muokattu",
    "upraveno",   "upravené",   "szerkesztett", "düzenlendi",    "изменено",  "измененный", "змінено",    "diedit",
    "編集済み",   "수정됨",     "已修改",       "已编辑",        "已編輯",    NULL,
};

/* A file name in parts: IMG_1(2).jpg has the stem IMG_1, the number (2) and the suffix .jpg. */
typedef struct {
  const char *start, *number, *suffix;
} Name;

typedef struct {
  GArray *files;
  const char *const *folders;
  GStringChunk *strings;
  GString *key;
  GHashTable *sidecars; /* by folder and the name of their photo */
  GHashTable *edits;    /* by folder and the name of their original, without its suffix */
} Takeout;

static const char *number_before(const char *start, const char *end) {
  const char *open = end - 1;
  if (end == start || *open != ')')
    return end;
  while (open > start && g_ascii_isdigit(open[-1]))
    open--;
  return open > start && open < end - 1 && open[-1] == '(' ? open - 1 : end;
}

static Name name_of(const MosaicFile *file) {
  const char *start = mosaic_file_name_of(file->path), *suffix = mosaic_suffix_of(start);
  return (Name){start, number_before(start, suffix), suffix};
}

static void append(GString *text, const char *start, const char *end) {
  g_string_append_len(text, start, end - start);
}

/* The folder's string is unique, so its address stands for it. */
static GString *start_key(Takeout *takeout, guint index) {
  g_string_truncate(takeout->key, 0);
  for (gsize address = GPOINTER_TO_SIZE(takeout->folders[index]); address; address >>= 6)
    g_string_append_c(takeout->key, (char)('0' + (address & 63)));
  return g_string_append_c(takeout->key, '/');
}

static void enter(Takeout *takeout, GHashTable *table, MosaicFile *file) {
  if (!g_hash_table_contains(table, takeout->key->str))
    g_hash_table_insert(table, g_string_chunk_insert(takeout->strings, takeout->key->str), file);
}

/* IMG_1.jpg.supplemental-meta(2).json is entered as IMG_1.jpg(2). */
static void enter_sidecar(Takeout *takeout, guint index) {
  MosaicFile *file = mosaic_file_at(takeout->files, index);
  Name name = name_of(file);
  const char *end = g_strrstr_len(name.start, name.number - name.start, ".");
  if (!end || strncmp(end, SIDECAR_WORDS, name.number - end) != 0)
    end = name.number;
  append(start_key(takeout, index), name.start, end);
  append(takeout->key, name.number, name.suffix);
  enter(takeout, takeout->sidecars, file);
}

/* Where the words that mark an edited copy start, or NULL. In a long name they are cut short. */
static const char *edit_mark_in(Name name) {
  const char *dash = g_strrstr_len(name.start, name.number - name.start, "-");
  gsize length = dash ? name.number - dash - 1 : 0;
  gboolean may_be_cut = name.number - name.start >= LONGEST_SIDECAR_STEM;
  for (const char *const *word = edit_words; length > 1 && *word; word++)
    if (strncmp(dash + 1, *word, length) == 0 && (may_be_cut || !(*word)[length]))
      return dash;
  return NULL;
}

static const MosaicFile *look_up_sidecar(Takeout *takeout, guint index, const char *start, gsize length, Name name) {
  append(g_string_append_len(start_key(takeout, index), start, (gssize)length), name.number, name.suffix);
  return g_hash_table_lookup(takeout->sidecars, takeout->key->str);
}

/* `stem_end` is where the original's stem would end. */
static const MosaicFile *find_sidecar(Takeout *takeout, guint index, Name name, const char *stem_end) {
  gsize stem = stem_end - name.start;
  g_autoptr(GString) whole = g_string_append(g_string_new_len(name.start, (gssize)stem), name.suffix);
  const MosaicFile *found = look_up_sidecar(takeout, index, whole->str, whole->len, name);
  if (!found && name.number < name.suffix)
    found =
        look_up_sidecar(takeout, index, name.start, strlen(name.start), (Name){name.start, name.suffix, name.suffix});
  if (!found && whole->len > LONGEST_SIDECAR_STEM && g_utf8_validate(whole->str, -1, NULL)) {
    glong kept = MIN(g_utf8_strlen(whole->str, -1), LONGEST_SIDECAR_STEM);
    gsize length = g_utf8_offset_to_pointer(whole->str, kept) - whole->str;
    found = look_up_sidecar(takeout, index, whole->str, length - (whole->str[length - 1] == '.'), name);
  }
  return found ? found : look_up_sidecar(takeout, index, name.start, stem, name);
}

static gboolean is_in_google_photos(const char *folder) {
  for (const char *google = folder; (google = strstr(google, "Google")); google++) {
    const char *start = g_strrstr_len(folder, google - folder, "/"), *end = strchr(google, '/');
    if (start && end &&
        (g_strstr_len(start, end - start, "oto") || (start - folder >= 7 && memcmp(start - 7, "Takeout", 7) == 0)))
      return TRUE;
  }
  return FALSE;
}

/* A bin that was itself given is wanted, so only a photo's name counts, and not all of its path. */
static gboolean is_in_a_bin(const MosaicFile *file) {
  const char *end = strrchr(file->name, '/');
  const char *slash = end ? g_strrstr_len(file->name, end - file->name, "/") : NULL;
  const char *start = slash ? slash + 1 : file->name;
  g_autofree char *folder = end ? g_utf8_make_valid(start, end - start) : NULL;
  g_autofree char *composed = folder ? g_utf8_normalize(folder, -1, G_NORMALIZE_NFC) : NULL;
  return composed && g_strv_contains(bins, composed);
}

static void read_photos(Takeout *takeout) {
  const char *folder = NULL;
  gboolean is_googles = FALSE, is_bin = FALSE;
  for (guint i = 0; i < takeout->files->len; i++) {
    MosaicFile *file = mosaic_file_at(takeout->files, i);
    if (file->cause)
      continue;
    if (folder != takeout->folders[i]) {
      folder = takeout->folders[i];
      is_googles = is_in_google_photos(folder);
      is_bin = is_in_a_bin(file);
    }
    if (!is_googles && g_hash_table_size(takeout->sidecars) == 0)
      continue;
    Name name = name_of(file);
    const char *mark = edit_mark_in(name);
    const MosaicFile *sidecar = find_sidecar(takeout, i, name, name.number);
    if (!sidecar && mark)
      sidecar = find_sidecar(takeout, i, name, mark);
    if (sidecar)
      file->note = sidecar->note;
    file->note.is_googles |= is_googles;
    if (file->note.is_trashed || (is_bin && file->note.is_googles)) {
      file->cause = MOSAIC_SKIP_DELETED;
    } else if (mark) {
      append(start_key(takeout, i), name.start, mark);
      append(takeout->key, name.number, name.suffix);
      enter(takeout, takeout->edits, file);
    }
  }
}

static guint hash_likeness(gconstpointer data) {
  const MosaicFile *file = data;
  return g_str_hash(mosaic_file_name_of(file->path)) ^ (guint)file->size;
}

static gboolean are_album_copies(gconstpointer first, gconstpointer second) {
  const MosaicFile *one = first, *other = second;
  return one->size == other->size && g_str_equal(mosaic_file_name_of(one->path), mosaic_file_name_of(other->path));
}

static void give_way(MosaicFile *original, MosaicFile *edited) {
  original->preferred = edited;
  original->twin_cause = MOSAIC_SKIP_EDITED;
  /* The sidecar is named after the original, whose suffix may be another. */
  edited->note.says.details = original->note.says.details;
  if (original->note.is_trashed)
    edited->cause = MOSAIC_SKIP_DELETED;
}

/* An album may hold an original without its edited copy. */
static void prefer_edits(Takeout *takeout) {
  g_autoptr(GHashTable) originals = g_hash_table_new(hash_likeness, are_album_copies);
  for (guint i = 0; i < takeout->files->len; i++) {
    MosaicFile *file = mosaic_file_at(takeout->files, i);
    if (!file->note.is_googles || (file->cause && file->cause != MOSAIC_SKIP_DELETED))
      continue;
    Name name = name_of(file);
    append(start_key(takeout, i), name.start, name.suffix);
    MosaicFile *edited = g_hash_table_lookup(takeout->edits, takeout->key->str);
    if (edited)
      give_way(file, edited);
    if (edited && !file->cause)
      g_hash_table_add(originals, file);
  }
  for (guint i = 0; i < takeout->files->len; i++) {
    MosaicFile *file = mosaic_file_at(takeout->files, i);
    const MosaicFile *same = file->note.is_googles && !file->cause ? g_hash_table_lookup(originals, file) : NULL;
    if (same && !file->preferred) {
      file->preferred = same->preferred;
      file->twin_cause = MOSAIC_SKIP_EDITED;
    }
  }
}

void mosaic_takeout_apply(GArray *files, const char *const *folders) {
  g_autoptr(GStringChunk) strings = g_string_chunk_new(1 << 16);
  g_autoptr(GString) key = g_string_new(NULL);
  g_autoptr(GHashTable) sidecars = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) edits = g_hash_table_new(g_str_hash, g_str_equal);
  Takeout takeout = {files, folders, strings, key, sidecars, edits};
  for (guint i = 0; i < files->len; i++)
    if (mosaic_file_at(files, i)->note.is_googles)
      enter_sidecar(&takeout, i);
  read_photos(&takeout);
  if (g_hash_table_size(edits) > 0)
    prefer_edits(&takeout);
}
