engine_sources += files(
  'apple-database.c',
  'apple-photos.c',
  'archive.c',
  'archive-listing.c',
  'archive-reader.c',
  'exports.c',
  'ffmpeg.c',
  'file.c',
  'gather.c',
  'memo.c',
  'note.c',
  'original.c',
  'paths.c',
  'scan.c',
  'sidecar.c',
  'skips.c',
  'sniff.c',
  'state.c',
  'stills.c',
  'store.c',
  'takeout.c',
  'takeout-notes.c',
  'video.c',
)
libarchive = dependency('libarchive', version: '>= 3.6', required: get_option('archives'), include_type: 'system')
sqlite = dependency('sqlite3', required: get_option('apple_photos'), include_type: 'system')
engine_dependencies += [libarchive, sqlite]
config.set10('MOSAIC_HAS_LIBARCHIVE', libarchive.found())
config.set10('MOSAIC_HAS_SQLITE', sqlite.found())
