engine_sources += files('backend.c', 'job.c', 'plan.c', 'reference.c')
engine_sources += files(
  'assign.c',
  'auction.c',
  'board.c',
  'homes.c',
  'arrangement.c',
  'match.c',
  'neighbours.c',
  'pattern.c',
  'seats.c',
  'shortlist.c',
  'sketch.c',
  'slivers.c',
  'suggest.c',
  'variety.c',
)
