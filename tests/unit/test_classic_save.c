#include <string.h>

#include "common/career/classic_save.h"
#include "common/career/hold.h"
#include "common/career/standing.h"
#include "common/util.h"
#include "tests/support/check.h"

/* The default commander, field by field, with the checksums that the original gives it. */
static const uint8_t JAMESON[CLASSIC_C64_SIZE - 2] = {
    [1] = 20,    173, 0x4A,      0x5A,       0x48,     0x02,      0x53, 0xB7, [11] = 1000 >> 8,
    1000 & 0xFF, 70,  [16] = 15, [22] = 22,  [51] = 3, [53] = 16, 15,   17,   0,
    3,           28,  14,        0,          0,        10,        0,    17,   58,
    7,           9,   8,         [73] = 128, 0xAA,     0x27,      0x03,
};

/* Decodes a BBC file of the default commander with one byte changed, under the one checksum that
 * suits it. */
static const char *decode_altered(ClassicSave *save, int offset, uint8_t value)
{
    uint8_t file[CLASSIC_BBC_SIZE] = {0};
    memcpy(file, JAMESON, sizeof JAMESON);
    file[offset] = value;
    const char *problem;
    do {
        file[75]++;
        problem = classic_save_decode(save, file, sizeof file);
    } while (problem && strstr(problem, "checksum"));
    return problem;
}

TEST(the_default_commander_reads_and_damage_is_noticed)
{
    uint8_t file[CLASSIC_C64_SIZE] = {0};
    memcpy(file + 2, JAMESON, sizeof JAMESON);
    ClassicSave save;
    assert_null(classic_save_decode(&save, file, sizeof file));
    assert_true(save.tamper_check_ok && system_id_equal(save.commander.system, SYSTEM_LAVE));
    assert_int_equal(save.commander.cash_tenths, 1000);
    assert_int_equal(save.commander.lasers[VIEW_FRONT], LASER_PULSE);

    uint8_t *block = file + 2;
    block[74]++;
    assert_null(classic_save_decode(&save, file, sizeof file));
    assert_false(save.tamper_check_ok);

    static const int cash_and_checksums[] = {12, 75, 76};
    for (int i = 0; i < COUNT_OF(cash_and_checksums); i++) {
        block[cash_and_checksums[i]]++;
        assert_contains(classic_save_decode(&save, file, sizeof file), "checksum");
        block[cash_and_checksums[i]]--;
    }
}

TEST(each_kind_of_bad_file_has_its_cause)
{
    static const uint8_t zeros[300], wrapped[105] = "C64File";
    ClassicSave save;
    assert_contains(classic_save_decode(&save, zeros, 0), "empty");
    assert_contains(classic_save_decode(&save, zeros, 40), "too short");
    assert_contains(classic_save_decode(&save, zeros, 77), "load address");
    assert_contains(classic_save_decode(&save, zeros, 100), "wrong size");
    assert_contains(classic_save_decode(&save, zeros, 300), "too long");
    assert_contains(classic_save_decode(&save, zeros, 256), "checksum");
    assert_contains(classic_save_decode(&save, wrapped, sizeof wrapped), "P00");

    static const struct {
        uint8_t offset, value;
        const char *cause;
    } faults[] = {{0, 128, "bit 7"}, {0, 5, "missions"},       {3, 0, "seed"},
                  {13, 71, "fuel"},  {15, 8, "galaxy number"}, {17, 1, "laser"},
                  {22, 99, "hold"},  {43, 3, "energy unit"},   {51, 5, "missiles"}};
    for (int i = 0; i < COUNT_OF(faults); i++)
        assert_contains(decode_altered(&save, faults[i].offset, faults[i].value), faults[i].cause);
}

TEST(importing_keeps_everything_and_says_what_differs)
{
    ClassicSave save;
    char notes[CLASSIC_NOTES_SIZE];
    assert_null(decode_altered(&save, 0, 3));
    save.commander.cargo[GOOD_FURS] = 25;
    save.tamper_check_ok = false;
    Commander c =
        classic_save_import(&save, "Vega", REGISTRATION_FIRST, (MarketDraw){0, 255}, notes);
    assert_true(commander_valid(&c, NULL));
    assert_string_equal(c.name, "Vega");
    assert_int_equal(c.mission, MISSION_HUNT_WON);
    assert_int_equal(commander_points(&c), 256);
    assert_int_equal(hold_cargo_weight(&c), 25);
    assert_int_equal(c.stock[GOOD_FOOD], 17);
    assert_contains(notes, "overloaded");
    assert_contains(notes, "loads it too.\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_commander_reads_and_damage_is_noticed),
        cmocka_unit_test(each_kind_of_bad_file_has_its_cause),
        cmocka_unit_test(importing_keeps_everything_and_says_what_differs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
