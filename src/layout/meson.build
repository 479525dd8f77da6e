engine_sources += files('bleed.c', 'grid.c', 'lattice.c', 'layout.c', 'mask.c', 'preview.c', 'shape.c', 'stencil.c', 'survey.c')
