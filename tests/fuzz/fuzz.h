/* A harness is one function, which gives any bytes to a reader. It aborts when a promise of the reader is broken. */
#pragma once

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Writes the input to the file `name` in a scratch folder, and returns its path, which lasts until the next call. */
const char *fuzz_file(const char *name, const uint8_t *data, size_t size);
