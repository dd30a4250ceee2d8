/* Acorn's Disc Filing System. Each side starts with a catalogue of two sectors: one of names, and
 * one of places and lengths. A file lies in consecutive sectors. An image may stop after its last
 * file. */
#include <string.h>

#include "common/rules/career/media_image.h"

enum {
    SECTOR_BYTES = 256,
    TRACK_SECTORS = 10,
    SIDE_SECTORS_MAX = 80 * TRACK_SECTORS,
    ENTRY_BYTES = 8, /* in each of the catalogue's sectors, after a header of that size */
    NAME_LENGTH = 7,
    AT_LAST_ENTRY = 5,
    WATFORD_CATALOGUE = 2, /* Watford's DFS has 31 more files there */
    WATFORD_MARK = 0xAA,
};

typedef struct {
    const uint8_t *image;
    size_t size;
    size_t start, track_stride; /* in sectors */
} Side;

/* NULL unless the image has the sector's first `length` bytes. */
static const uint8_t *sector_at(const Side *side, size_t sector, size_t length)
{
    size_t at = SECTOR_BYTES * (side->start + sector / TRACK_SECTORS * side->track_stride +
                                sector % TRACK_SECTORS);
    return at + length <= side->size ? side->image + at : NULL;
}

/* The high bits of an entry's numbers share one byte. */
static size_t entry_length(const uint8_t *entry)
{
    return (size_t)(entry[4] | entry[5] << 8 | (entry[6] >> 4 & 3) << 16);
}

static size_t entry_sector(const uint8_t *entry)
{
    return (size_t)(entry[7] | (entry[6] & 3) << 8);
}

/* DFS has no signature, but other data rarely has a catalogue's unused bits clear. */
static bool is_catalogue(const uint8_t *places)
{
    enum { UNUSED_OPTION_BITS = 0xC8 };
    size_t side_sectors = entry_sector(places);
    return places[AT_LAST_ENTRY] % ENTRY_BYTES == 0 && !(places[6] & UNUSED_OPTION_BITS) &&
           side_sectors > 0 && side_sectors % TRACK_SECTORS == 0;
}

/* The filing system does not check a catalogue's header, so real discs may have anything there. The
 * files are offered all the same, and a commander's checksum tells whether they are real. */
static bool read_catalogue(const Side *side, size_t sector, MediaVisitor visitor)
{
    const uint8_t *names = sector_at(side, sector, SECTOR_BYTES);
    const uint8_t *places = sector_at(side, sector + 1, SECTOR_BYTES);
    if (!places)
        return false;
    for (int at = ENTRY_BYTES; at <= places[AT_LAST_ENTRY]; at += ENTRY_BYTES) {
        MediaFile file = {.size = entry_length(places + at)};
        if (file.size > SECTOR_BYTES)
            continue;
        media_file_set_name(&file, names + at, NAME_LENGTH);
        const uint8_t *bytes = sector_at(side, entry_sector(places + at), file.size);
        file.damaged = !bytes;
        if (bytes)
            memcpy(file.bytes, bytes, file.size);
        visitor.take(visitor.context, &file);
    }
    return is_catalogue(places);
}

static bool read_side(Side side, MediaVisitor visitor)
{
    bool is_side = read_catalogue(&side, 0, visitor);
    const uint8_t *more = sector_at(&side, WATFORD_CATALOGUE, 2);
    if (more && more[0] == WATFORD_MARK && more[1] == WATFORD_MARK)
        read_catalogue(&side, WATFORD_CATALOGUE, visitor);
    return is_side;
}

static bool read_sides(const uint8_t *image, size_t size, size_t second_start, size_t track_stride,
                       MediaVisitor visitor)
{
    bool first = read_side((Side){image, size, 0, track_stride}, visitor);
    return read_side((Side){image, size, second_start, track_stride}, visitor) || first;
}

bool ssd_image_read(const uint8_t *image, size_t size, MediaVisitor visitor)
{
    bool has_40_tracks = size > SECTOR_BYTES + ENTRY_BYTES &&
                         size <= (size_t)SIDE_SECTORS_MAX * SECTOR_BYTES &&
                         entry_sector(image + SECTOR_BYTES) == SIDE_SECTORS_MAX / 2;
    return read_sides(image, size, SIDE_SECTORS_MAX / (has_40_tracks ? 2 : 1), TRACK_SECTORS,
                      visitor);
}

bool dsd_image_read(const uint8_t *image, size_t size, MediaVisitor visitor)
{
    return read_sides(image, size, TRACK_SECTORS, (size_t)2 * TRACK_SECTORS, visitor);
}
