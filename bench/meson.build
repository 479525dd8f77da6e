executable('mosaic-bench', 'baseline.c', 'match.c', 'start.c', 'workloads.c', dependencies: test_support)
executable('mosaic-bench-likeness', 'likeness.c', dependencies: test_support)
executable('mosaic-bench-render', 'render.c', 'start.c', dependencies: engine)
executable('mosaic-bench-export', 'export.c', dependencies: engine)
executable('mosaic-bench-deflate', 'deflate.c', dependencies: engine)
executable('mosaic-bench-placement', 'placement.c', 'start.c', 'workloads.c', dependencies: test_support)
foreach name : ['library', 'reading']
  executable('mosaic-bench-' + name, name + '.c', 'cost.c', 'made-photos.c',
    c_args: '-DMOSAIC_PROGRAM="@0@"'.format(mosaic_cli.full_path()),
    dependencies: test_support,
  )
endforeach
if is_variable('mosaic_gui')
  executable('mosaic-bench-window', 'window.c', 'made-photos.c', dependencies: [test_support, app])
endif
