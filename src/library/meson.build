engine_sources += files('variants.c')
engine_sources += files('decode.c', 'pixels.c', 'skips.c', 'sniff.c', 'srgb.c', 'store.c')
