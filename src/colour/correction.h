/* How far a photo moves toward its cell: the one definition, which matching allows for and drawing carries out.
 * Relighting comes first, the colour shift closes a share of the gap that is left, and the overlay a share of the rest.
 * A tone is given to the main picture, and to each photo once it is corrected. */
#pragma once

#include "colour/tone.h"
#include "colour/views.h"

/* Each amount is 0–1. */
typedef struct {
  double relight;       /* the light across the photo moves toward the light across its cell */
  double colour_adjust; /* every pixel moves by the same step in CIELAB */
  double overlay;       /* the main picture shows through. It shrinks every tile's error alike, so changes no choice */
  MosaicTone tone;
} MosaicCorrection;

/* A featured photo is there to be looked at, so it stays nearly as it is. */
static inline MosaicCorrection mosaic_correction_of_featured(MosaicCorrection correction) {
  const double share = 0.2;
  correction.relight *= share;
  correction.colour_adjust *= share;
  return correction;
}

/* The shares, for mosaic_views_part, of the cell that relighting adds to a tile and of the tile that it takes away. */
typedef struct {
  float of_cell[MOSAIC_VIEWS_LENGTH], of_tile[MOSAIC_VIEWS_LENGTH];
} MosaicShares;

/* `focus` has, for each pixel of the views, how much likeness matters there: 0–1. */
void mosaic_relight_shares(double relight, int plane, const float focus[MOSAIC_VIEWS_LENGTH], MosaicShares *shares);

/* The colour shift's share of the gap between two mean colours, once relighting has closed `relit` of it. */
static inline double mosaic_shift_share(MosaicCorrection correction, double relit) {
  return correction.colour_adjust * (1 - relit);
}

/* What matching takes out of a cell and of a tile before it compares them, in each plane. */
typedef struct {
  double of_mean[3];      /* for a metric that compares pixels */
  bool relights;          /* else `shares` adds nothing to `of_mean` */
  MosaicShares shares[3]; /* for the eye metric */
} MosaicAllowance;

void mosaic_correction_allow(MosaicCorrection correction, MosaicAllowance *allowance);

static inline bool mosaic_corrections_match_alike(MosaicCorrection correction, MosaicCorrection other) {
  return correction.relight == other.relight && correction.colour_adjust == other.colour_adjust &&
         correction.tone == other.tone;
}
