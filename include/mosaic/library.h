/* The photos that a mosaic is made of, from folders, archives, videos and `.mil` files. */
#pragma once

#include "mosaic/picture.h"

typedef enum {
  MOSAIC_CROP_CENTRE,
  MOSAIC_CROP_ATTENTION,
  MOSAIC_CROP_ENTROPY,
  MOSAIC_CROP_FACE,
} MosaicCropMode;

#define MOSAIC_FINGERPRINT_GRID 4

/* What a photo looks like, in a few bytes. */
typedef struct {
  guint64 pattern; /* a perceptual hash; 0 for a picture too plain to have one */
  guint8 colours[MOSAIC_FINGERPRINT_GRID * MOSAIC_FINGERPRINT_GRID * 3];
} MosaicFingerprint;

/* What is known of a photo beside its pixels, to choose photos by. All zeros: nothing. */
typedef struct {
  int taken; /* the day, written as 20240301 */
  gboolean has_rating;
  int rating; /* stars, or −1 for a rejected photo */
  gboolean is_screenshot;
} MosaicDetails;

typedef struct MosaicHead MosaicHead;

/* Areas of a photo are fractions of its upright width and height. */
typedef struct {
  const char *name;  /* any bytes */
  const char *path;  /* where the original should be, or NULL */
  int width, height; /* of the upright original; of the stored picture if there is no other */
  MosaicArea crop;   /* the square that the stored picture shows */
  MosaicArea faces;  /* what every recrop of it holds: the heads of a crop by `face`, or a crop by hand; or no width */
  int group;         /* the first photo of its near-duplicates; its own index if it has none */
  guint64 id;        /* a hash of its content: the same in every library, whatever its name, crop or index */
  MosaicFingerprint fingerprint; /* of the whole photo, whatever its crop */
  MosaicDetails details;
  gboolean cropped_by_hand;
  gboolean has_only_its_crop; /* what a crop by hand removed is not stored here, so no variant shows it */
  gboolean is_cut_out;        /* it has transparent parts */
  gboolean is_left_out;       /* by a rule: it is here only because a project shows it */
  gboolean knows_heads;       /* they have been looked for */
  int head_count;
  const MosaicHead *heads; /* the largest first */
} MosaicPhoto;

/* Whether the path, which may be NULL, leads to a regular file or into one. */
gboolean mosaic_original_exists(const char *path);
/* The square of it that is shown where no cell decides. */
MosaicArea mosaic_photo_plain_crop(const MosaicPhoto *photo, gboolean keeps_heads);

/* How photos that are not yet in a `.mil` are prepared. */
typedef struct {
  int side; /* 0: the default */
  MosaicCropMode crop;
  gboolean keep_copies; /* TRUE: exact copies each count */
  gboolean is_quick;    /* TRUE: a HEIC is prepared from its thumbnail, if that is nearly large enough */
} MosaicLibraryOptions;

/* Counted, never changed, and safe to read from any thread. */
typedef struct MosaicLibrary MosaicLibrary;

/* `paths` ends in NULL, and names folders, photos, archives, videos and `.mil` files. It fails if they hold no photo.
 */
MosaicLibrary *mosaic_library_open(const char *const *paths, const MosaicLibraryOptions *options, MosaicTask *task,
                                   GError **error);

/* One `.mil`, which may be empty. */
MosaicLibrary *mosaic_library_open_file(const char *path, MosaicTask *task, GError **error);
MosaicLibrary *mosaic_library_ref(MosaicLibrary *library);
void mosaic_library_unref(MosaicLibrary *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicLibrary, mosaic_library_unref)

/* Whether the path is a file with many photos in it: an archive or a video. */
gboolean mosaic_holds_many_photos(const char *path);

/* Whether the path is meant as a library: by its content, or else by its suffix. */
gboolean mosaic_is_mil(const char *path);

/* Whether a `.mil` ends as ours do. Only then can it hold crops and originals. */
gboolean mosaic_mil_has_additions(const char *path);

/* The file names no folder, and lacks what crops by hand removed. Both go to the user's state folder. */
gboolean mosaic_library_save(MosaicLibrary *library, const char *path, MosaicTask *task, GError **error);

int mosaic_library_count(const MosaicLibrary *library);
const MosaicPhoto *mosaic_library_photo(const MosaicLibrary *library, int photo);

/* The index of the photo that the user means by an index, a name or a path; −1, with an error, if not just one. */
int mosaic_library_find(const MosaicLibrary *library, const char *text, GError **error);

/* How photos that are added will be prepared. */
MosaicLibraryOptions mosaic_library_options(const MosaicLibrary *library);

/* Each group of near-duplicates, as a GArray of two or more ints. */
GPtrArray *mosaic_library_groups(const MosaicLibrary *library);

/* `area` of a photo at a size, to be looked at: from the smallest source that has the pixels for it, up to the
 * original. It warns the task, once a library, about originals that are gone or too small. */
MosaicPicture *mosaic_library_draw(MosaicLibrary *library, int photo, MosaicArea area, int width, int height,
                                   MosaicTask *task, GError **error);

/* Why a file gives no photo. */
typedef enum {
  MOSAIC_SKIP_NONE,
  MOSAIC_SKIP_DAMAGED,
  MOSAIC_SKIP_UNREADABLE,
  MOSAIC_SKIP_TOO_LARGE,
  MOSAIC_SKIP_NO_MEMORY,
  MOSAIC_SKIP_UNSUPPORTED,
  MOSAIC_SKIP_NEEDS_DECODER, /* a variant of a format that is otherwise read */
  MOSAIC_SKIP_NEEDS_LIBARCHIVE,
  MOSAIC_SKIP_NEEDS_LIBRAW,
  MOSAIC_SKIP_ENCRYPTED,
  MOSAIC_SKIP_ARCHIVE_LIMIT,
  MOSAIC_SKIP_EMPTY,
  MOSAIC_SKIP_BROKEN_LINK,
  MOSAIC_SKIP_VIDEO,
  MOSAIC_SKIP_NOT_A_PICTURE,
  MOSAIC_SKIP_SPECIAL,
  MOSAIC_SKIP_HIDDEN,
  MOSAIC_SKIP_LINKED,
  MOSAIC_SKIP_COPY,
  MOSAIC_SKIP_RAW_TWIN,
  MOSAIC_SKIP_EDITED,
  MOSAIC_SKIP_DELETED,
  MOSAIC_SKIP_HIDDEN_PHOTO,
  MOSAIC_SKIP_NOT_AN_ORIGINAL,
  MOSAIC_SKIP_NO_DATABASE,
  MOSAIC_SKIP_CAUSE_COUNT,
} MosaicSkipCause;

typedef struct {
  char *path;
  MosaicSkipCause cause;
} MosaicSkip;

/* A few translated words, such as "damaged or cut short". */
const char *mosaic_skip_cause_text(MosaicSkipCause cause);

/* One sentence that counts them by cause. */
char *mosaic_skips_summary(const MosaicSkip *skips, guint count);

/* The files that were left out by the opening, and by each addition since: an array of MosaicSkip. */
const GArray *mosaic_library_skipped(const MosaicLibrary *library);

/* A colour that a picture needs and a library lacks. */
typedef struct {
  guint8 rgb[3];
  const char *name; /* translated, such as "dark blue" */
  double share;     /* of the picture, 0–1 */
  int photos;       /* how many photos come close to it */
} MosaicMissingColour;

/* An array of MosaicMissingColour, the most needed first; empty if the library has them all. */
GArray *mosaic_library_missing_colours(MosaicLibrary *library, const MosaicPicture *picture, MosaicTask *task,
                                       GError **error);

/* Saves each stored square, a cut-out's with its transparency, directly in `folder`, which is created if need be, and
 * replaces no file. Of a damaged library it saves the photos that are whole and warns of the rest; it fails if there
 * are none. */
gboolean mosaic_library_extract(const char *path, const char *folder, int *saved, MosaicTask *task, GError **error);

/* Each of these gives a changed library, and leaves this one and its files as they are. */

/* The library itself, if its photos all know their heads. Else they are found in the stored pictures, and remembered
 * in the user's cache. Without the face model it warns, and gives the library as it is. */
MosaicLibrary *mosaic_library_with_heads(MosaicLibrary *library, MosaicTask *task, GError **error);
/* The new photos come last, and an edited one takes the place of its earlier self. `paths` is as for
 * mosaic_library_open, and must hold a photo, if only a copy. */
MosaicLibrary *mosaic_library_add(const MosaicLibrary *library, const char *const *paths, MosaicTask *task,
                                  GError **error);
/* It fails if no photo would be left. */
MosaicLibrary *mosaic_library_remove(const MosaicLibrary *library, const int *photos, int count, GError **error);
/* With no photos, and the same options. No mosaic can be made of it until some are added. */
MosaicLibrary *mosaic_library_clear(const MosaicLibrary *library);
/* The same photos, with another rule for the exact copies that are added later. */
MosaicLibrary *mosaic_library_keeping_copies(const MosaicLibrary *library, gboolean keep_copies);
/* Prepares the photos again, from their originals where those are at hand. Crops made by hand stay. */
MosaicLibrary *mosaic_library_restyle(const MosaicLibrary *library, int side, MosaicCropMode crop, MosaicTask *task,
                                      GError **error);
/* Crops one photo to the largest square in the middle of `area`. With NULL, it goes back to the library's crop mode. */
MosaicLibrary *mosaic_library_crop(const MosaicLibrary *library, int photo, const MosaicArea *area, MosaicTask *task,
                                   GError **error);
/* With the crops by hand that `earlier` has for the same photos, edited or not. */
MosaicLibrary *mosaic_library_with_crops_of(const MosaicLibrary *library, const MosaicLibrary *earlier,
                                            MosaicTask *task, GError **error);
/* With the originals that are `found` under `folders`, which ends in NULL. Photos that were prepared without theirs are
 * prepared again. */
MosaicLibrary *mosaic_library_locate(const MosaicLibrary *library, const char *const *folders, int *found,
                                     MosaicTask *task, GError **error);

/* The names of the sample pictures within their folder. They are painted, the same each time. */
#define MOSAIC_DEMO_PICTURE "sample.jpg"
#define MOSAIC_DEMO_PHOTOS "sample-photos"

/* Makes `folder` if need be, and writes the pictures that it lacks. No file is replaced. */
gboolean mosaic_demo_write(const char *folder, MosaicTask *task, GError **error);
