#include "sources/sidecar.h"

#include "sources/archive.h"
#include "sources/sniff.h"

enum { CANDIDATES = 4 };

static char *candidate(const char *photo, int number) {
  gsize length = number < 2 ? strlen(photo) : (gsize)(mosaic_suffix_of(photo) - photo);
  return g_strdup_printf("%.*s%s", (int)length, photo, number % 2 ? ".XMP" : ".xmp");
}

static char *find_in_folder(const char *photo, MosaicStatus *status) {
  for (int i = 0; i < CANDIDATES; i++) {
    g_autofree char *path = candidate(photo, i);
    if (mosaic_status_of(path, status) && status->type == MOSAIC_ENTRY_FILE)
      return g_steal_pointer(&path);
  }
  return NULL;
}

MosaicStamp mosaic_stamp_with_sidecar(MosaicStamp stamp, const char *photo) {
  MosaicStatus status;
  g_autofree char *sidecar = find_in_folder(photo, &status);
  if (!sidecar)
    return stamp;
  MosaicStamp its = status.stamp;
  return (MosaicStamp){stamp.size + its.size, stamp.modified + its.modified, stamp.changed + its.changed};
}

static MosaicXmp read_in_folder(const char *photo) {
  MosaicStatus status;
  g_autofree char *path = find_in_folder(photo, &status), *bytes = NULL;
  gsize length;
  if (!path || !mosaic_may_be_note(path, status.stamp.size) || !g_file_get_contents(path, &bytes, &length, NULL))
    return (MosaicXmp){0};
  return mosaic_xmp_read(bytes, length);
}

static MosaicXmp read_in_archive(const MosaicLocation *photo) {
  g_autoptr(MosaicListing) listing = mosaic_archive_open(photo->file, photo->status.stamp, FALSE, NULL);
  for (int i = 0; i < CANDIDATES; i++) {
    g_autofree char *name = candidate(photo->inside, i);
    const MosaicMember *member = mosaic_listing_find(listing, name);
    if (member)
      return member->note.says;
  }
  return (MosaicXmp){0};
}

MosaicXmp mosaic_sidecar_read(const char *photo) {
  g_auto(MosaicLocation) location = {0};
  gboolean is_inside = mosaic_path_resolve(photo, &location) && location.inside;
  if (is_inside && mosaic_sniff_file(location.file) == MOSAIC_SKIP_VIDEO)
    return (MosaicXmp){0};
  MosaicXmp xmp = is_inside ? read_in_archive(&location) : read_in_folder(photo);
  const char *suffix = mosaic_suffix_of(photo);
  gboolean is_for_another = *xmp.suffix && *suffix && g_ascii_strcasecmp(xmp.suffix, suffix + 1) != 0;
  return is_for_another ? (MosaicXmp){0} : xmp;
}
