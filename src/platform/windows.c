#include "platform/files.h"
#include "platform/memory.h"
#include "platform/process.h"

#include <glib/gstdio.h>
#include <io.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <windows.h>
#include <winternl.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

static int errno_for(DWORD error) {
  switch (error) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_NAME:
  case ERROR_INVALID_DRIVE:
  case ERROR_NOT_READY:
  case ERROR_BAD_PATHNAME:
  case ERROR_BAD_NETPATH:
  case ERROR_BAD_NET_NAME:
    return ENOENT;
  case ERROR_DIRECTORY:
    return ENOTDIR;
  case ERROR_ACCESS_DENIED:
    return EACCES;
  case ERROR_WRITE_PROTECT:
    return EROFS;
  case ERROR_SHARING_VIOLATION:
  case ERROR_LOCK_VIOLATION:
    return EBUSY;
  case ERROR_FILE_EXISTS:
  case ERROR_ALREADY_EXISTS:
    return EEXIST;
  case ERROR_DISK_FULL:
  case ERROR_HANDLE_DISK_FULL:
  case 1295: /* ERROR_DISK_QUOTA_EXCEEDED, which older headers lack */
    return ENOSPC;
  case ERROR_FILENAME_EXCED_RANGE:
    return ENAMETOOLONG;
  case ERROR_CANT_RESOLVE_FILENAME:
    return ELOOP;
  case ERROR_NOT_ENOUGH_MEMORY:
    return ENOMEM;
  case ERROR_INVALID_FUNCTION:
  case ERROR_INVALID_PARAMETER:
  case ERROR_NOT_SUPPORTED:
    return EINVAL;
  default:
    return EIO;
  }
}

/* Returns `succeeded`, and sets errno if that is FALSE. */
static gboolean check(gboolean succeeded) {
  if (!succeeded)
    errno = errno_for(GetLastError());
  return succeeded != FALSE;
}

/* Bytes that are not UTF-8 can name no file here, and give the empty name. */
static wchar_t *wide(const char *path) {
  return g_utf8_to_utf16(path, -1, NULL, NULL, NULL) ?: g_new0(wchar_t, 1);
}

static char *narrow(const wchar_t *name) {
  return g_utf16_to_utf8(name, -1, NULL, NULL, NULL);
}

static HANDLE handle_of(int descriptor) {
  return (HANDLE)_get_osfhandle(descriptor);
}

/* NULL if it fails. */
static HANDLE open_handle(const char *path, DWORD access, DWORD sharing, DWORD creation, DWORD flags) {
  g_autofree wchar_t *name = wide(path);
  HANDLE handle = CreateFileW(name, access, sharing, NULL, creation, flags, NULL);
  return check(handle != INVALID_HANDLE_VALUE) ? handle : NULL;
}

/* Asking for no more than this leaves a file that is only in the cloud where it is. */
static HANDLE open_to_ask(const char *path, DWORD flags) {
  return open_handle(path, FILE_READ_ATTRIBUTES, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
}

/* Takes over the handle, which may be NULL. */
static int descriptor_for(HANDLE handle) {
  int descriptor = handle ? _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT) : -1;
  if (handle && descriptor < 0)
    CloseHandle(handle);
  return descriptor;
}

static char *final_path(HANDLE handle) {
  DWORD room = GetFinalPathNameByHandleW(handle, NULL, 0, FILE_NAME_NORMALIZED) + 1;
  g_autofree wchar_t *name = g_new0(wchar_t, room);
  DWORD length = GetFinalPathNameByHandleW(handle, name, room, FILE_NAME_NORMALIZED);
  g_autofree char *path = length > 0 && length < room ? narrow(name) : NULL;
  if (!path || !g_str_has_prefix(mosaic_use_slashes(path), "//?/"))
    return g_steal_pointer(&path);
  const char *rest = path + strlen("//?/");
  return g_str_has_prefix(rest, "UNC/") ? g_strconcat("/", rest + strlen("UNC"), NULL) : g_strdup(rest);
}

char *mosaic_real_path(const char *path) {
  HANDLE handle = open_to_ask(path, 0);
  if (!handle)
    return NULL;
  char *real = final_path(handle);
  CloseHandle(handle);
  /* Some virtual disks cannot tell. */
  return real ?: mosaic_canonical_path(path, NULL);
}

static guint64 joined(DWORD high, DWORD low) {
  return (guint64)high << 32 | low;
}

static guint64 nanoseconds(LARGE_INTEGER time) {
  const gint64 ticks_from_1601_to_1970 = 116444736000000000;
  return (guint64)(time.QuadPart - ticks_from_1601_to_1970) * 100;
}

/* Some servers give all of their files one number, so there the path stands in for it. */
static guint64 number_of(HANDLE handle, const BY_HANDLE_FILE_INFORMATION *facts) {
  guint64 number = joined(facts->nFileIndexHigh, facts->nFileIndexLow);
  g_autofree char *path = number == 0 || number == G_MAXUINT64 ? final_path(handle) : NULL;
  g_autofree char *digest = path ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, path, -1) : NULL;
  if (digest)
    digest[2 * sizeof number] = '\0';
  return digest ? g_ascii_strtoull(digest, NULL, 16) : number;
}

/* Files in the cloud are reparse points too, but stand for no other name. */
static MosaicEntryType type_of(HANDLE handle, DWORD attributes) {
  FILE_ATTRIBUTE_TAG_INFO tag;
  if (attributes & FILE_ATTRIBUTE_REPARSE_POINT &&
      GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag) &&
      IsReparseTagNameSurrogate(tag.ReparseTag))
    return MOSAIC_ENTRY_LINK;
  return attributes & FILE_ATTRIBUTE_DIRECTORY ? MOSAIC_ENTRY_FOLDER : MOSAIC_ENTRY_FILE;
}

static gboolean status_of_handle(HANDLE handle, MosaicStatus *status) {
  *status = (MosaicStatus){.type = MOSAIC_ENTRY_STREAM};
  DWORD kind = GetFileType(handle);
  if (kind == FILE_TYPE_CHAR || kind == FILE_TYPE_PIPE)
    return TRUE;
  BY_HANDLE_FILE_INFORMATION facts;
  FILE_BASIC_INFO times;
  if (!check(GetFileInformationByHandle(handle, &facts) &&
             GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)))
    return FALSE;
  status->type = type_of(handle, facts.dwFileAttributes);
  status->stamp = (MosaicStamp){joined(facts.nFileSizeHigh, facts.nFileSizeLow), nanoseconds(times.LastWriteTime),
                                nanoseconds(times.ChangeTime)};
  status->device = facts.dwVolumeSerialNumber;
  status->number = number_of(handle, &facts);
  return TRUE;
}

static gboolean status_of_path(const char *path, DWORD flags, MosaicStatus *status) {
  HANDLE handle = open_to_ask(path, flags);
  if (!handle)
    return FALSE;
  gboolean known = status_of_handle(handle, status);
  CloseHandle(handle);
  return known;
}

gboolean mosaic_status_of(const char *path, MosaicStatus *status) {
  return status_of_path(path, 0, status);
}

gboolean mosaic_status_of_entry(const char *path, MosaicStatus *status) {
  return status_of_path(path, FILE_FLAG_OPEN_REPARSE_POINT, status);
}

gboolean mosaic_status_of_descriptor(int descriptor, MosaicStatus *status) {
  return status_of_handle(handle_of(descriptor), status);
}

int mosaic_open(const char *path, int flags, int permissions) {
  DWORD access = (flags & O_WRONLY ? 0 : GENERIC_READ) | (flags & (O_WRONLY | O_RDWR) ? GENERIC_WRITE : 0);
  DWORD creation = OPEN_EXISTING;
  if (flags & O_CREAT)
    creation = flags & O_EXCL ? CREATE_NEW : OPEN_ALWAYS;
  return descriptor_for(open_handle(path, access, SHARE_ALL, creation, FILE_ATTRIBUTE_NORMAL));
}

static HANDLE make_file_in(const char *folder, DWORD flags) {
  g_autofree char *path = mosaic_hidden_name_in(folder);
  return open_handle(path, GENERIC_READ | GENERIC_WRITE | DELETE, SHARE_ALL, CREATE_NEW, flags);
}

/* Unlike FILE_FLAG_DELETE_ON_CLOSE, this can be taken back. */
static gboolean delete_on_close(HANDLE handle, gboolean deletes) {
  FILE_DISPOSITION_INFO fate = {deletes};
  return check(SetFileInformationByHandle(handle, FileDispositionInfo, &fate, sizeof fate));
}

static gboolean rename_handle(HANDLE handle, const char *to, FILE_INFO_BY_HANDLE_CLASS kind, DWORD flags) {
  g_autofree char *absolute = g_canonicalize_filename(to, NULL);
  g_autofree wchar_t *name = wide(absolute);
  DWORD name_bytes = wcslen(name) * sizeof *name, bytes = sizeof(FILE_RENAME_INFO) + name_bytes;
  g_autofree FILE_RENAME_INFO *request = g_malloc0(bytes);
  memcpy(request, &flags, sizeof flags); /* older headers lack this field */
  request->FileNameLength = name_bytes;
  memcpy((char *)request + offsetof(FILE_RENAME_INFO, FileName), name, name_bytes);
  return check(SetFileInformationByHandle(handle, kind, request, bytes));
}

int mosaic_open_unnamed(const char *folder) {
  HANDLE handle = make_file_in(folder, FILE_ATTRIBUTE_NORMAL);
  if (handle)
    delete_on_close(handle, TRUE);
  return descriptor_for(handle);
}

gboolean mosaic_name_file(int descriptor, const char *path) {
  HANDLE handle = handle_of(descriptor);
  if (delete_on_close(handle, FALSE) && rename_handle(handle, path, FileRenameInfo, 0))
    return TRUE;
  int cause = errno;
  delete_on_close(handle, TRUE);
  errno = cause;
  return FALSE;
}

int mosaic_open_scratch(void) {
  return descriptor_for(make_file_in(g_get_tmp_dir(), FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE));
}

/* A temporary file goes to the disk only when memory is short. */
int mosaic_open_in_memory(void) {
  return mosaic_open_scratch();
}

char *mosaic_descriptor_path(int descriptor) {
  return NULL;
}

/* Only the lower 32 bits of a handle count. */
int mosaic_descriptor_for_tiff(int descriptor) {
  return (int)_get_osfhandle(descriptor);
}

/* The position is put back for a decoder that reads the same file in order. */
static gssize transfer_at(int descriptor, void *into, const void *from, gsize length, guint64 offset) {
  enum { MOST_BYTES = 1 << 30 };
  HANDLE handle = handle_of(descriptor);
  LARGE_INTEGER position = {0};
  SetFilePointerEx(handle, position, &position, FILE_CURRENT);
  OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
  DWORD wanted = MIN(length, MOST_BYTES), count = 0;
  gboolean done =
      into ? ReadFile(handle, into, wanted, &count, &place) : WriteFile(handle, from, wanted, &count, &place);
  done = check(done || GetLastError() == ERROR_HANDLE_EOF);
  SetFilePointerEx(handle, position, NULL, FILE_BEGIN);
  return done ? (gssize)count : -1;
}

gssize mosaic_read_at(int descriptor, void *bytes, gsize length, guint64 offset) {
  return transfer_at(descriptor, bytes, NULL, length, offset);
}

gssize mosaic_write_at(int descriptor, const void *bytes, gsize length, guint64 offset) {
  return transfer_at(descriptor, NULL, bytes, length, offset);
}

/* A file has those of its folder. */
void mosaic_set_permissions(int descriptor, int permissions) {}

void mosaic_start_flush(int descriptor) {}

gboolean mosaic_flush(int descriptor) {
  return check(FlushFileBuffers(handle_of(descriptor))) || errno == EINVAL;
}

gboolean mosaic_means_disk_full(int cause) {
  return cause == ENOSPC;
}

guint64 mosaic_room_for_scratch(void) {
  g_autofree wchar_t *folder = wide(g_get_tmp_dir());
  ULARGE_INTEGER room;
  return GetDiskFreeSpaceExW(folder, &room, NULL, NULL) ? room.QuadPart : 0;
}

/* Nobody else can read what is locked, so the lock is on one byte that no file reaches. */
static OVERLAPPED locked_byte(void) {
  return (OVERLAPPED){.OffsetHigh = 1 << 30};
}

gboolean mosaic_lock_descriptor(int descriptor) {
  OVERLAPPED place = locked_byte();
  return check(LockFileEx(handle_of(descriptor), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place));
}

void mosaic_unlock_descriptor(int descriptor) {
  OVERLAPPED place = locked_byte();
  UnlockFileEx(handle_of(descriptor), 0, 1, 0, &place);
}

int mosaic_lock_folder(const char *path) {
  MosaicStatus status;
  if (mosaic_status_of_entry(path, &status) && status.type != MOSAIC_ENTRY_FOLDER) {
    errno = ENOTDIR;
    return -1;
  }
  g_autofree char *lock = g_build_path("/", path, ".lock", NULL);
  return descriptor_for(open_handle(lock, GENERIC_WRITE, 0, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE));
}

static gboolean move(const char *from, const char *to) {
  g_autofree wchar_t *old_name = wide(from), *new_name = wide(to);
  return check(MoveFileExW(old_name, new_name, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

/* NTFS can replace a file that is open. */
static gboolean move_over_open_file(const char *from, const char *to) {
  enum { RENAME_INFO_EX = 22, REPLACE_IF_EXISTS = 1, POSIX_SEMANTICS = 2 };
  HANDLE handle = open_handle(from, DELETE, SHARE_ALL, OPEN_EXISTING, 0);
  if (!handle)
    return FALSE;
  gboolean moved =
      rename_handle(handle, to, (FILE_INFO_BY_HANDLE_CLASS)RENAME_INFO_EX, REPLACE_IF_EXISTS | POSIX_SEMANTICS);
  CloseHandle(handle);
  return moved;
}

/* Other disks only let it be moved aside. */
static gboolean move_in_two_steps(const char *from, const char *to) {
  g_autofree char *folder = g_path_get_dirname(to), *aside = mosaic_hidden_name_in(folder);
  if (!move(to, aside))
    return FALSE;
  if (move(from, to)) {
    g_unlink(aside);
    return TRUE;
  }
  int cause = errno;
  move(aside, to);
  errno = cause;
  return FALSE;
}

static gboolean try_to_rename(const char *from, const char *to) {
  if (move(from, to))
    return TRUE;
  MosaicStatus status;
  return errno == EACCES && mosaic_status_of_entry(to, &status) && status.type == MOSAIC_ENTRY_FILE &&
         (move_over_open_file(from, to) || move_in_two_steps(from, to));
}

/* A virus scanner or the indexer holds a new file for a moment, and with it the folders above. */
static gboolean wait_for_others(int *tries) {
  enum { MOST_TRIES = 60, PAUSE_MILLISECONDS = 50 };
  if ((errno != EBUSY && errno != EACCES) || ++*tries > MOST_TRIES)
    return FALSE;
  Sleep(PAUSE_MILLISECONDS);
  return TRUE;
}

gboolean mosaic_rename(const char *from, const char *to) {
  for (int tries = 0; !try_to_rename(from, to);)
    if (!wait_for_others(&tries))
      return FALSE;
  return TRUE;
}

/* Most viewers keep the file that they show from being replaced. */
gboolean mosaic_may_replace(const char *path) {
  if (g_access(path, W_OK) != 0)
    return FALSE;
  HANDLE handle;
  for (int tries = 0; !(handle = open_handle(path, DELETE, SHARE_ALL, OPEN_EXISTING, 0));)
    if (!wait_for_others(&tries))
      return FALSE;
  CloseHandle(handle);
  return TRUE;
}

gboolean mosaic_exchange_folders(const char *one, const char *other) {
  errno = ENOTSUP;
  return FALSE;
}

/* GLib's own listing stops at paths of 260 characters. */
gboolean mosaic_read_folder(const char *path, GPtrArray *names) {
  g_autofree char *everything = g_build_path("/", path, "*", NULL);
  g_autofree wchar_t *pattern = wide(everything);
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileExW(pattern, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0);
  if (search == INVALID_HANDLE_VALUE)
    return check(GetLastError() == ERROR_FILE_NOT_FOUND); /* a drive with nothing on it */
  do
    g_ptr_array_add(names, narrow(entry.cFileName) ?: g_strdup("\uFFFD"));
  while (FindNextFileW(search, &entry));
  gboolean is_whole = check(GetLastError() == ERROR_NO_MORE_FILES);
  FindClose(search);
  return is_whole;
}

guint64 mosaic_memory_limit(void) {
  MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
  GlobalMemoryStatusEx(&memory);
  return memory.ullTotalPhys;
}

/* They need a privilege that users do not have. */
void mosaic_memory_prefer_huge_pages(gpointer memory, gsize bytes) {}

/* The heap does so at once with large blocks. */
void mosaic_memory_give_back(void) {}

/* The manifest asks for long paths, but gets them only if an administrator has allowed them. This is the switch that
 * Windows then sets, and it serves every library in the process. */
static void allow_long_paths(void) {
  enum { FLAGS_OFFSET = 3, IS_LONG_PATH_AWARE = 0x80 };
  /* GCC takes the offset in the thread's segment for an address. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"
  ((guint8 *)NtCurrentTeb()->ProcessEnvironmentBlock)[FLAGS_OFFSET] |= IS_LONG_PATH_AWARE;
#pragma GCC diagnostic pop
}

static UINT former_code_page;

static void restore_console(void) {
  SetConsoleOutputCP(former_code_page);
}

static void write_utf8(FILE *stream) {
  if (_fileno(stream) >= 0)
    _setmode(_fileno(stream), _O_BINARY);
}

void mosaic_process_prepare(void) {
  allow_long_paths();
  setlocale(LC_ALL, "");
  setlocale(LC_CTYPE, ".UTF8");
  write_utf8(stdout);
  write_utf8(stderr);
  former_code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8))
    atexit(restore_console);
  /* Text is then shaped as on Linux, and the window needs no graphics driver. */
  g_setenv("PANGOCAIRO_BACKEND", "fc", FALSE);
  g_setenv("GSK_RENDERER", "cairo", FALSE);
}

char *mosaic_process_file(void) {
  enum { LONGEST_PATH = 1 << 15 };
  g_autofree wchar_t *name = g_new0(wchar_t, LONGEST_PATH);
  g_autofree char *as_typed = GetModuleFileNameW(NULL, name, LONGEST_PATH - 1) ? narrow(name) : NULL;
  return as_typed ? mosaic_real_path(as_typed) : NULL;
}

int mosaic_core_count(void) {
  return (int)g_get_num_processors();
}

guint64 mosaic_most_open_files(void) {
  enum { DESCRIPTORS_OF_THE_C_LIBRARY = 8192 };
  return DESCRIPTORS_OF_THE_C_LIBRARY;
}

GStrv mosaic_arguments(char **argv) {
  return g_win32_get_command_line();
}

static void (*interrupt_handler)(int number);

static BOOL WINAPI on_console_event(DWORD event) {
  interrupt_handler(event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT ? SIGINT : SIGTERM);
  return TRUE;
}

void mosaic_watch_interrupts(void (*on_interrupt)(int number)) {
  interrupt_handler = on_interrupt;
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

void mosaic_survive_broken_pipes(void) {}

int mosaic_terminal_columns(void) {
  CONSOLE_SCREEN_BUFFER_INFO screen;
  return GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &screen) ? screen.dwSize.X : 0;
}

void mosaic_thread_give_way(void) {
  SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

void mosaic_append_unlocalised(GString *text, const char *format, va_list arguments) {
  _locale_t plain = _create_locale(LC_ALL, "C");
  gsize start = text->len;
  va_list again;
  va_copy(again, arguments);
  int length = _vscprintf_l(format, plain, arguments);
  if (length > 0)
    _vsnprintf_l(g_string_set_size(text, start + length)->str + start, length + 1, format, plain, again);
  va_end(again);
  _free_locale(plain);
}

/* The whole process uses it. */
gpointer mosaic_thread_use_utf8(void) {
  return NULL;
}

void mosaic_thread_restore_locale(gpointer locale) {}
