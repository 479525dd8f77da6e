#include "sources/apple-database.h"

#include "config.h"
#include "mosaic/base.h"
#include "mosaic/i18n.h"

#if MOSAIC_HAS_SQLITE

#include "base/output-file.h"
#include "platform/files.h"
#include "sources/original.h"

#include <sqlite3.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* The database, and what SQLite keeps beside it. The last is made anew from the others. */
static const char *const endings[] = {"", "-wal", "-journal", "-shm"};

enum { DIRECTORY, FILENAME, TRASHED, HIDDEN, KIND, FAVOURITE, CREATED };

static void *fail_to_read(const char *library, const char *reason, GError **error) {
  g_autofree char *path = g_strndup(library, strlen(library) - 1);
  g_autofree char *name = mosaic_printable(path), *cause = mosaic_printable(reason);
  mosaic_fail(error, MOSAIC_ERROR_INPUT,
              _("Cannot read the database of the Apple Photos library “%s” (%s), and without it hidden and deleted "
                "photos would show. Copy the library again, or export the photos from Apple Photos."),
              name, cause);
  return NULL;
}

static sqlite3_stmt *prepare(sqlite3 *database, const char *columns, const char *table) {
  g_autofree char *query = g_strdup_printf("SELECT %s FROM %s", columns, table);
  sqlite3_stmt *statement = NULL;
  sqlite3_prepare_v2(database, query, -1, &statement, NULL);
  return statement;
}

static const char *if_present(sqlite3 *database, const char *column, const char *table) {
  g_autoptr(sqlite3_stmt) statement = prepare(database, column, table);
  return statement ? column : "NULL";
}

static gboolean is_table(sqlite3 *database, const char *name) {
  g_autofree char *table = g_strdup_printf("sqlite_master WHERE type = 'table' AND name = '%s'", name);
  g_autoptr(sqlite3_stmt) statement = prepare(database, "1", table);
  return statement && sqlite3_step(statement) == SQLITE_ROW;
}

static void add_asset(GHashTable *assets, sqlite3_stmt *row) {
  const gint64 seconds_until_2001 = 978307200;
  const unsigned char *folder = sqlite3_column_text(row, DIRECTORY), *name = sqlite3_column_text(row, FILENAME);
  if (!folder || !name)
    return;
  MosaicAppleAsset asset = {.is_video = sqlite3_column_int(row, KIND) == 1};
  if (sqlite3_column_int(row, TRASHED))
    asset.cause = MOSAIC_SKIP_DELETED;
  else if (sqlite3_column_int(row, HIDDEN))
    asset.cause = MOSAIC_SKIP_HIDDEN_PHOTO;
  if (sqlite3_column_int(row, FAVOURITE))
    asset.details = (MosaicDetails){.has_rating = TRUE, .rating = MOSAIC_BEST_RATING};
  if (sqlite3_column_type(row, CREATED) != SQLITE_NULL)
    asset.details.taken =
        mosaic_day_from_time(MIN(sqlite3_column_int64(row, CREATED), G_MAXUINT32) + seconds_until_2001);
  g_autofree char *path = g_strdup_printf("originals/%s/%s", folder, name);
  const MosaicAppleAsset *earlier = g_hash_table_lookup(assets, path);
  if (!earlier || !earlier->cause)
    g_hash_table_insert(assets, g_steal_pointer(&path), g_memdup2(&asset, sizeof asset));
}

static GHashTable *query(const char *library, const char *uri, MosaicTask *task, GError **error) {
  g_autoptr(sqlite3) database = NULL;
  if (sqlite3_open_v2(uri, &database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, NULL) != SQLITE_OK)
    return fail_to_read(library, sqlite3_errmsg(database), error);
  sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
  const char *table = !is_table(database, "ZASSET") && is_table(database, "ZGENERICASSET") ? "ZGENERICASSET" : "ZASSET";
  g_autofree char *columns =
      g_strjoin(", ", "ZDIRECTORY, ZFILENAME, ZTRASHEDSTATE, ZHIDDEN", if_present(database, "ZKIND", table),
                if_present(database, "ZFAVORITE", table), if_present(database, "ZDATECREATED", table), NULL);
  g_autoptr(sqlite3_stmt) rows = prepare(database, columns, table);
  g_autoptr(GHashTable) assets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  int status = SQLITE_ERROR;
  while (rows && (status = sqlite3_step(rows)) == SQLITE_ROW) {
    if (!mosaic_task_continues(task, error))
      return NULL;
    add_asset(assets, rows);
  }
  return status == SQLITE_DONE ? g_steal_pointer(&assets) : fail_to_read(library, sqlite3_errmsg(database), error);
}

static gboolean copy(const MosaicStore *from, const char *path, MosaicTask *task, GError **error) {
  enum { PIECE = 1 << 20 };
  int descriptor = mosaic_open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
  if (descriptor < 0)
    return mosaic_fail_to_write(path, errno, error);
  g_autoptr(MosaicStore) to = mosaic_store_new(descriptor, path);
  for (guint64 done = 0, offset; done < from->length; done += PIECE) {
    g_autoptr(GBytes) piece = mosaic_store_read(from, done, MIN(PIECE, from->length - done));
    if (!piece)
      return mosaic_fail_to_read(from->path, EIO, error);
    if (!mosaic_task_continues(task, error) ||
        !mosaic_store_append(to, g_bytes_get_data(piece, NULL), g_bytes_get_size(piece), &offset, error))
      return FALSE;
  }
  return TRUE;
}

/* The latest changes, such as hiding a photo, are in a log that SQLite cannot read without writing beside it. */
static GHashTable *query_a_copy(const char *library, MosaicStore *const *files, MosaicTask *task, GError **error) {
  g_autofree char *folder = g_dir_make_tmp("mosaic-XXXXXX", error);
  if (!folder)
    return NULL;
  g_autofree char *database = g_build_path("/", folder, "Photos.sqlite", NULL);
  gboolean copied = TRUE;
  for (gsize i = 0; copied && i < G_N_ELEMENTS(endings); i++) {
    g_autofree char *path = g_strconcat(database, endings[i], NULL);
    copied = !files[i] || copy(files[i], path, task, error);
  }
  GHashTable *assets = copied ? query(library, database, task, error) : NULL;
  mosaic_remove_tree(folder);
  return assets;
}

static GHashTable *query_in_place(const char *library, const char *database, MosaicTask *task, GError **error) {
  g_autofree char *escaped = g_uri_escape_string(database, "/", FALSE);
  g_autofree char *uri = g_strconcat(*escaped == '/' ? "file://" : "file:///", escaped, "?mode=ro&immutable=1", NULL);
  return query(library, uri, task, error);
}

GHashTable *mosaic_apple_assets_read(const char *library, MosaicTask *task, GError **error) {
  MosaicStore *files[G_N_ELEMENTS(endings)] = {0};
  g_autofree char *database = g_strconcat(library, MOSAIC_APPLE_DATABASE, NULL);
  gboolean needs_copy = !g_file_test(database, G_FILE_TEST_EXISTS);
  MosaicSkipCause fault = MOSAIC_SKIP_NONE;
  for (gsize i = 0; !fault && i < G_N_ELEMENTS(endings) - 1; i++) {
    g_autofree char *path = g_strconcat(database, endings[i], NULL);
    MosaicSkipCause cause = mosaic_original_open(path, task, &files[i]);
    if (i == 0 || cause != MOSAIC_SKIP_UNREADABLE || g_file_test(path, G_FILE_TEST_EXISTS))
      fault = cause;
    needs_copy |= i > 0 && files[i] && files[i]->length > 0;
  }
  GHashTable *assets;
  if (fault)
    assets = fail_to_read(library, mosaic_skip_cause_text(fault), error);
  else
    assets = needs_copy ? query_a_copy(library, files, task, error) : query_in_place(library, database, task, error);
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
    g_clear_pointer(&files[i], mosaic_store_unref);
  return assets;
}

#else

GHashTable *mosaic_apple_assets_read(const char *library, MosaicTask *task, GError **error) {
  g_autofree char *name = mosaic_printable(library);
  mosaic_fail(error, MOSAIC_ERROR_INPUT,
              _("“%s” is an Apple Photos library, which needs a build of Mosaic with SQLite. Install that and build "
                "again, or export the photos from Apple Photos."),
              name);
  return NULL;
}

#endif
