/* The images of discs and tapes that old commanders are kept in. */
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/classic_list.h"
#include "tests/fuzz/target.h"
#include "tests/support/check.h"
#include "tests/support/media_builder.h"

enum { D64_BYTES = 174848, SECTOR_BYTES = 256, D64_PAGE_SECTORS = 3 };

static bool run_image(UNUSED void *fixture, Bytes input)
{
    ClassicList *list = allocate(1, sizeof *list);
    bool read = classic_list_decode(list, input.bytes, input.size, "image.tap", &(Error){0});
    for (const ClassicEntry *entry = list->entries; entry < list->entries + list->count; entry++) {
        assert_true(commander_valid(&entry->save.commander, NULL));
        assert_ptr_equal(classic_list_find(list, entry->name), entry);
        assert_true(classic_save_summarise(&entry->save).text[0]);
    }
    free(list);
    return read;
}

static void seed_image(SeedWriter *seeds, MediaImage image)
{
    seed_bytes(seeds, image.bytes, image.size);
    seed_end(seeds);
    free(image.bytes);
}

static void seed_dfs(SeedWriter *seeds)
{
    MediaFile files[] = {media_bbc_commander("A", 1), media_bbc_commander("A", 2)};
    seed_image(seeds, media_build_dfs(files, COUNT_OF(files), 1));
    seed_image(seeds, media_build_dfs(files, COUNT_OF(files), 2));
}

const FuzzTarget fuzz_dfs_image = {.name = "dfs_image", .write_seeds = seed_dfs, .run = run_image};

static void seed_tap(SeedWriter *seeds)
{
    MediaFile file = media_unbound_commander("A", 1);
    seed_image(seeds, media_build_tap(&file, 1, (TapeQuality){1, 2, {3, 0}}));
}

const FuzzTarget fuzz_tap_image = {.name = "tap_image", .write_seeds = seed_tap, .run = run_image};

/* A whole disc is larger than an input may be. So each piece is a few sectors of an otherwise blank
 * one, and its tag says where they go. */
static bool run_d64(void *fixture, Bytes input)
{
    uint8_t *image = allocate(D64_BYTES, 1);
    for (Piece piece; piece_next(&input, &piece);) {
        size_t at = (size_t)piece.tag * D64_PAGE_SECTORS * SECTOR_BYTES;
        if (at + piece.body.size <= D64_BYTES)
            memcpy(image + at, piece.body.bytes, piece.body.size);
    }
    bool read = run_image(fixture, (Bytes){image, D64_BYTES});
    free(image);
    return read;
}

static void seed_d64(SeedWriter *seeds)
{
    static const uint8_t BLANK[D64_PAGE_SECTORS * SECTOR_BYTES];
    MediaFile files[] = {media_unbound_commander("A", 1), media_unbound_commander("A", 2)};
    MediaImage image = media_build_d64(files, COUNT_OF(files));
    for (size_t page = 0; (page + 1) * sizeof BLANK <= image.size; page++)
        if (memcmp(image.bytes + page * sizeof BLANK, BLANK, sizeof BLANK) != 0)
            seed_piece(seeds, (int)page, image.bytes + page * sizeof BLANK, sizeof BLANK);
    seed_end(seeds);
    free(image.bytes);
}

const FuzzTarget fuzz_d64_image = {.name = "d64_image", .write_seeds = seed_d64, .run = run_d64};
