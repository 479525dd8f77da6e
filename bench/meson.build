executable('mosaic-bench', 'baseline.c', 'match.c', 'workloads.c', dependencies: test_support)
executable('mosaic-bench-render', 'render.c', dependencies: engine)
executable('mosaic-bench-export', 'export.c', dependencies: engine)
executable('mosaic-bench-variety', 'variety.c', 'workloads.c', dependencies: test_support)
