/* The 1541's discs. The directory and each file are a chain of sectors, whose first two bytes give
 * the next one's track and sector. In the last they are 0 and the place of its last byte. */
#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/media_image.h"

enum {
    SECTOR_BYTES = 256,
    LINK_BYTES = 2,
    DIRECTORY_TRACK = 18,
    DIRECTORY_SECTOR = 1,
    SECTORS_MAX = 802,
    ENTRY_BYTES = 32,
    AT_TYPE = 2, /* 0 for a file that has been scratched */
    AT_FIRST_SECTOR = 3,
    AT_NAME = 5,
    NAME_LENGTH = 16,
    TYPE_BITS = 7,
};

/* There are 35, 40, 41 or 42 tracks, and then perhaps an error code for each sector. */
static int sector_count(size_t size)
{
    static const size_t COUNTS[] = {683, 768, 785, SECTORS_MAX};
    for (int i = 0; i < COUNT_OF(COUNTS); i++)
        if (size == COUNTS[i] * SECTOR_BYTES || size == COUNTS[i] * (SECTOR_BYTES + 1))
            return (int)COUNTS[i];
    return 0;
}

static int track_sectors(int track)
{
    return track <= 17 ? 21 : track <= 24 ? 19 : track <= 30 ? 18 : 17;
}

/* The number, from the start of the disc, of the sector that a link leads to; or -1. */
static int follow(const uint8_t link[LINK_BYTES], int count)
{
    int track = link[0], number = link[1];
    if (track == 0 || number >= track_sectors(track))
        return -1;
    while (--track > 0)
        number += track_sectors(track);
    return number < count ? number : -1;
}

static void read_entry(const uint8_t *image, int count, const uint8_t *entry, MediaVisitor visitor)
{
    int number = follow(entry + AT_FIRST_SECTOR, count);
    if (!(entry[AT_TYPE] & TYPE_BITS) || number < 0)
        return;
    const uint8_t *sector = image + (size_t)number * SECTOR_BYTES;
    if (sector[0] != 0 || sector[1] < LINK_BYTES) /* a commander fits in one sector */
        return;
    MediaFile file = {.size = (size_t)sector[1] + 1 - LINK_BYTES};
    media_file_set_name(&file, entry + AT_NAME, NAME_LENGTH);
    memcpy(file.bytes, sector + LINK_BYTES, file.size);
    visitor.take(visitor.context, &file);
}

bool d64_image_read(const uint8_t *image, size_t size, MediaVisitor visitor)
{
    int count = sector_count(size);
    bool seen[SECTORS_MAX] = {0}; /* copy protection may make the chain a loop */
    int number = follow((uint8_t[]){DIRECTORY_TRACK, DIRECTORY_SECTOR}, count);
    while (number >= 0 && !seen[number]) {
        seen[number] = true;
        const uint8_t *sector = image + (size_t)number * SECTOR_BYTES;
        for (int at = 0; at < SECTOR_BYTES; at += ENTRY_BYTES)
            read_entry(image, count, sector + at, visitor);
        number = follow(sector, count);
    }
    return count > 0;
}
