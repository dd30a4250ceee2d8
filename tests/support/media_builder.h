/* Builds the images of discs and tapes, from the formats' descriptions and with none of the
 * readers' code. The caller frees an image's bytes. */
#pragma once

#include "common/base/rng.h"
#include "common/rules/career/media_image.h"

typedef struct {
    uint8_t *bytes;
    size_t size;
} MediaImage;

/* The default commander with that much cash, as each game saves it. */
MediaFile media_bbc_commander(const char *name, uint16_t cash_tenths);
MediaFile media_unbound_commander(const char *name, uint16_t cash_tenths);

/* The files take turns between the sides, and lie on later tracks. */
MediaImage media_build_dfs(const MediaFile *files, int count, int sides);

MediaImage media_build_d64(const MediaFile *files, int count);

typedef struct {
    double speed;        /* scales each pulse; 1 is a true recorder */
    int jitter;          /* each pulse is off by up to this much */
    int spoilt_bytes[2]; /* in each copy of a data block, one that cannot be read; 0 for none */
} TapeQuality;

MediaImage media_build_tap(const MediaFile *files, int count, TapeQuality quality);

/* Writes an image to a new scratch folder, frees it, and returns its path. */
const char *media_save(MediaImage image, const char *file_name);
