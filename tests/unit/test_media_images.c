/* Commanders on discs and tapes, and the files that are refused by name. */
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/classic_file.h"
#include "tests/support/check.h"
#include "tests/support/media_builder.h"
#include "tests/support/scratch.h"

static const MediaFile LOADER = {"LOADER", {1, 8, 0xFF}, 79, false};

/* "NAME=cash" for each commander, or else the cause. It frees the image. */
static const char *contents(MediaImage image, const char *file_name)
{
    ClassicList *list = allocate(1, sizeof *list);
    Error error;
    const char *text = classic_list_decode(list, image.bytes, image.size, file_name, &error)
                           ? ""
                           : scratch_text("%s", error.text);
    for (int i = 0; i < list->count; i++)
        text = scratch_text("%s%s=%d ", text, list->entries[i].name,
                            (int)list->entries[i].save.commander.cash_tenths);
    free(list);
    free(image.bytes);
    return text;
}

TEST(both_layouts_of_a_bbc_disc_read_whatever_they_are_called)
{
    MediaFile files[] = {media_bbc_commander("JAMESON", 1), media_bbc_commander("MAX", 2), LOADER,
                         media_bbc_commander("MAX", 3)};
    assert_string_equal(contents(media_build_dfs(files, 4, 1), "a.dsd"),
                        "JAMESON=1 MAX=2 MAX~2=3 ");
    assert_string_equal(contents(media_build_dfs(files, 4, 2), "a.ssd"),
                        "JAMESON=1 MAX=2 MAX~2=3 ");
    assert_contains(contents(media_build_dfs(&LOADER, 1, 1), ""), "BBC disc with no Elite");

    MediaImage cut = media_build_dfs(files, 1, 1);
    cut.size = 3100;
    assert_contains(contents(cut, ""), "JAMESON has the right size, but part of it is missing");
}

enum { SECTOR = 256 };

/* Pads with what a BBC's formatter writes. */
static MediaImage padded(MediaImage image, size_t size)
{
    MediaImage longer = {memset(allocate(size, 1), 0xE5, size), size};
    memcpy(longer.bytes, image.bytes, image.size);
    free(image.bytes);
    return longer;
}

static MediaImage bbc_disc_of(const char *name, uint16_t cash_tenths, int sides)
{
    MediaFile file = media_bbc_commander(name, cash_tenths);
    return media_build_dfs(&file, 1, sides);
}

TEST(a_bbc_disc_reads_with_any_header_and_with_watfords_second_catalogue)
{
    MediaImage image = bbc_disc_of("ODD", 1, 1);
    memcpy(image.bytes + SECTOR + 6, (uint8_t[]){0x35, 0xA0}, 2); /* 1,440 sectors */
    assert_string_equal(contents(image, "A.SSD"), "ODD=1 ");

    image = bbc_disc_of("LATE", 2, 1);
    uint8_t *second = memcpy(image.bytes + (size_t)2 * SECTOR, image.bytes, (size_t)2 * SECTOR);
    memset(second, 0xAA, 8);
    image.bytes[SECTOR + 5] = 0;
    assert_string_equal(contents(image, "a.d64"), "LATE=2 ");
}

TEST(the_second_side_of_an_ssd_is_found_after_40_tracks_or_80)
{
    for (size_t sectors = 400; sectors <= 800; sectors += 400) {
        MediaImage image = padded(bbc_disc_of("FRONT", 1, 1), 2 * sectors * SECTOR);
        MediaImage back = bbc_disc_of("BACK", 2, 1);
        memcpy(image.bytes + SECTOR + 6, (uint8_t[]){400 >> 8, 400 & 0xFF}, 2);
        memcpy(image.bytes + sectors * SECTOR, back.bytes, back.size);
        free(back.bytes);
        assert_string_equal(contents(image, ""), "FRONT=1 BACK=2 ");
    }
}

TEST(a_deleted_commander_is_not_taken_for_the_one_in_a_dsd)
{
    MediaImage image = bbc_disc_of("NEW", 2, 2);
    MediaFile deleted = media_bbc_commander("OLD", 1);
    memcpy(image.bytes + (size_t)12 * SECTOR, deleted.bytes, SECTOR); /* on the second side */
    assert_string_equal(contents(image, "A.DSD"), "NEW=2 ");
}

TEST(a_c64_disc_reads_with_more_tracks_and_with_error_codes)
{
    static const size_t SIZES[] = {175531, 196608, 197376, 200960, 205312, 206114};
    MediaFile file = media_unbound_commander("ACE", 1);
    for (int i = 0; i < COUNT_OF(SIZES); i++)
        assert_string_equal(contents(padded(media_build_d64(&file, 1), SIZES[i]), ""), "ACE=1 ");
}

TEST(a_c64_disc_reads_past_scratched_files_and_a_looped_directory)
{
    enum { DIRECTORY = 0x16600 };
    MediaFile files[10];
    for (int i = 0; i < COUNT_OF(files); i++)
        files[i] = LOADER;
    files[0] = media_unbound_commander("GONE", 1);
    files[1] = media_unbound_commander("\xD6\xC5GA", 2);
    files[9] = media_unbound_commander("SIXTEEN LETTERS!", 3);
    MediaImage image = media_build_d64(files, COUNT_OF(files));
    image.bytes[DIRECTORY + 2] = 0;
    memcpy(image.bytes + DIRECTORY + 256, (uint8_t[]){18, 1}, 2);
    assert_string_equal(contents(image, ""), "VEGA=2 SIXTEEN LETTERS!=3 ");
    assert_contains(contents(media_build_d64(&LOADER, 1), ""), "LOADER has the right size, but");
}

TEST(a_tape_reads_at_any_speed_and_mends_one_copy_from_the_other)
{
    MediaFile files[] = {media_unbound_commander("ACE", 1), LOADER,
                         media_unbound_commander("ACE", 2)};
    const TapeQuality good[] = {{1, 0, {0, 0}},  {0.85, 3, {0, 0}}, {1.2, 5, {0, 0}},
                                {1, 2, {12, 0}}, {1, 2, {0, 12}},   {1, 2, {12, 30}}};
    for (int i = 0; i < COUNT_OF(good); i++)
        assert_string_equal(contents(media_build_tap(files, 3, good[i]), ""), "ACE=1 ACE~2=2 ");
    assert_contains(contents(media_build_tap(files, 1, (TapeQuality){1, 0, {12, 12}}), ""),
                    "ACE has the right size, but part of it is missing or damaged");

    MediaImage cut = media_build_tap(files, 1, good[0]);
    cut.size -= 1000; /* half of the last copy */
    assert_string_equal(contents(cut, ""), "ACE=1 ");
}

TEST(other_games_and_containers_are_refused_by_name)
{
    static const struct {
        const char *start, *file_name, *cause;
    } FILES[] = {{"C64File", "", "P00"},
                 {"PK\3\4", "disc.ssd", "ZIP"},
                 {"\x13", "ELITE.TAP", "ZX Spectrum"},
                 {"<plist><key>ship_kills</key>", "", "Oolite"},
                 {"", "jameson.cdr", "Elite Plus"},
                 {"Dear Sir", "", "too long"}};
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        MediaImage image = {allocate(600, 1), 600};
        memcpy(image.bytes, FILES[i].start, strlen(FILES[i].start));
        assert_contains(contents(image, FILES[i].file_name), FILES[i].cause);
    }
    MediaImage headerless = {allocate(106, 1), 106};
    memcpy(headerless.bytes, (uint8_t[]){104, 0, 0xFF, 0xFF}, 4);
    assert_contains(contents(headerless, "save.tap"), "ZX Spectrum");
}

TEST(a_path_picks_one_commander_by_name)
{
    MediaFile files[] = {media_bbc_commander("JAMESON", 1), media_bbc_commander("MAX", 2)};
    const char *path = media_save(media_build_dfs(files, 2, 1), "disc #1.ssd");
    ClassicSave save;
    Error error;
    assert_false(classic_file_read(path, &save, &error));
    assert_contains(error.text, "JAMESON, MAX");
    assert_false(classic_file_read(scratch_text("%s#VEGA", path), &save, &error));
    assert_contains(error.text, "no commander called VEGA");
    assert_true(classic_file_read(scratch_text("%s#max", path), &save, &error));
    assert_int_equal(save.commander.cash_tenths, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_layouts_of_a_bbc_disc_read_whatever_they_are_called),
        cmocka_unit_test(a_bbc_disc_reads_with_any_header_and_with_watfords_second_catalogue),
        cmocka_unit_test(the_second_side_of_an_ssd_is_found_after_40_tracks_or_80),
        cmocka_unit_test(a_deleted_commander_is_not_taken_for_the_one_in_a_dsd),
        cmocka_unit_test(a_c64_disc_reads_with_more_tracks_and_with_error_codes),
        cmocka_unit_test(a_c64_disc_reads_past_scratched_files_and_a_looped_directory),
        cmocka_unit_test(a_tape_reads_at_any_speed_and_mends_one_copy_from_the_other),
        cmocka_unit_test(other_games_and_containers_are_refused_by_name),
        cmocka_unit_test(a_path_picks_one_commander_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
