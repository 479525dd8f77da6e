engine_sources += files('grid.c', 'lattice.c', 'layout.c', 'preview.c', 'shape.c', 'stencil.c', 'survey.c')
