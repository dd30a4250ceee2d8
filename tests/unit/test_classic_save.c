#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/classic_save.h"
#include "common/rules/career/hold.h"
#include "common/rules/career/standing.h"
#include "tests/support/check.h"

/* The default commander, field by field, with the checksums that the original gives it. */
static const uint8_t JAMESON[CLASSIC_C64_SIZE - 2] = {
    [1] = 20,    173, 0x4A,      0x5A,       0x48,     0x02,      0x53, 0xB7, [11] = 1000 >> 8,
    1000 & 0xFF, 70,  [16] = 15, [22] = 22,  [51] = 3, [53] = 16, 15,   17,   0,
    3,           28,  14,        0,          0,        10,        0,    17,   58,
    7,           9,   8,         [73] = 128, 0xAA,     0x27,      0x03,
};

typedef struct {
    uint8_t bytes[CLASSIC_BBC_SIZE];
} BbcFile;

static BbcFile default_bbc_file(void)
{
    BbcFile file = {0};
    memcpy(file.bytes, JAMESON, sizeof JAMESON);
    return file;
}

/* Tries every checksum until one suits the file. */
static const char *decode_signed(ClassicSave *save, BbcFile file, const char *name)
{
    const char *error;
    do {
        file.bytes[75]++;
        error = classic_save_decode(save, file.bytes, sizeof file.bytes, name);
    } while (error && strstr(error, "checksum"));
    return error;
}

/* Decodes a BBC file of the default commander with one byte changed. */
static const char *decode_altered(ClassicSave *save, int offset, uint8_t value)
{
    BbcFile file = default_bbc_file();
    file.bytes[offset] = value;
    return decode_signed(save, file, "JAMESON");
}

static BbcFile with_300_kills(uint8_t mission_byte)
{
    BbcFile file = default_bbc_file();
    file.bytes[0] = mission_byte;
    file.bytes[71] = 300 % 256;
    file.bytes[72] = 300 / 256;
    return file;
}

static Commander import(BbcFile file, const char *name)
{
    ClassicSave save;
    char notes[CLASSIC_NOTES_SIZE];
    assert_null(decode_signed(&save, file, name));
    return classic_save_import(&save, "Vega", (MarketDraw){0}, notes);
}

TEST(the_default_commander_reads_and_damage_is_noticed)
{
    uint8_t file[CLASSIC_C64_SIZE] = {0};
    memcpy(file + 2, JAMESON, sizeof JAMESON);
    ClassicSave save;
    assert_null(classic_save_decode(&save, file, sizeof file, ""));
    assert_true(save.tamper_check_ok && system_id_equal(save.commander.system, SYSTEM_LAVE));
    assert_int_equal(save.commander.cash_tenths, 1000);
    assert_int_equal(save.commander.lasers[VIEW_FRONT], LASER_PULSE);

    uint8_t *block = file + 2;
    block[74]++;
    assert_null(classic_save_decode(&save, file, sizeof file, ""));
    assert_false(save.tamper_check_ok);

    static const int cash_and_checksums[] = {12, 75, 76};
    for (int i = 0; i < COUNT_OF(cash_and_checksums); i++) {
        block[cash_and_checksums[i]]++;
        assert_contains(classic_save_decode(&save, file, sizeof file, ""), "checksum");
        block[cash_and_checksums[i]]--;
    }
}

TEST(each_kind_of_bad_file_has_its_cause)
{
    static const uint8_t zeros[300];
    ClassicSave save;
    assert_contains(classic_save_decode(&save, zeros, 0, ""), "empty");
    assert_contains(classic_save_decode(&save, zeros, 40, ""), "too short");
    assert_contains(classic_save_decode(&save, zeros, 77, ""), "load address");
    assert_contains(classic_save_decode(&save, zeros, 100, ""), "wrong size");
    assert_contains(classic_save_decode(&save, zeros, 300, ""), "too long");
    assert_contains(classic_save_decode(&save, zeros, 256, ""), "checksum");

    static const struct {
        uint8_t offset, value;
        const char *cause;
    } faults[] = {{0, 128, "bit 7"},  {0, 7, "missions"},       {3, 0, "seed"},
                  {13, 71, "fuel"},   {15, 8, "galaxy number"}, {17, 1, "laser"},
                  {22, 99, "hold"},   {22, 0, "Elite-A"},       {43, 3, "energy unit"},
                  {51, 5, "missiles"}};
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
    Commander c = classic_save_import(&save, "Vega", (MarketDraw){0, 255}, notes);
    assert_true(commander_valid(&c, NULL));
    assert_string_equal(c.name, "Vega");
    assert_int_equal(c.mission, MISSION_HUNT_WON);
    assert_int_equal(commander_points(&c), 256);
    assert_int_equal(hold_cargo_weight(&c), 25);
    assert_int_equal(c.stock[GOOD_FOOD], 17);
    assert_contains(notes, "overloaded");
    assert_contains(notes, "loads it too.\n");
}

TEST(a_master_save_keeps_its_fraction_and_gets_no_second_bonus)
{
    BbcFile file = with_300_kills(3);
    assert_int_equal(import(file, "VEGA").kill_points_256ths, 556 * POINT_STEPS);
    file.bytes[14] = 8;
    assert_int_equal(import(file, "VEGA").kill_points_256ths, 300 * POINT_STEPS);
    file.bytes[50] = 171;
    assert_int_equal(import(file, "VEGA").kill_points_256ths, 300 * POINT_STEPS + 171);
}

TEST(a_new_kind_save_is_read_at_every_stage_by_its_name_or_its_contents)
{
    static const MissionStage stages[] = {
        MISSION_NONE,     MISSION_HUNTING,  MISSION_HUNT_WON,       MISSION_HUNT_PAID,
        MISSION_SUMMONED, MISSION_CARRYING, MISSION_PLANS_DELIVERED};
    for (int code = 0; code < COUNT_OF(stages); code++) {
        BbcFile plain = with_300_kills((uint8_t)code), marked = plain;
        marked.bytes[14] = 4;
        marked.bytes[73] = 0x20;
        const Commander read[] = {import(plain, "saves/JAMESON.NKC"), import(marked, "renamed")};
        for (int i = 0; i < COUNT_OF(read); i++) {
            assert_int_equal(read[i].mission, stages[code]);
            assert_int_equal(commander_points(&read[i]), code == 2 ? 556 : 300);
        }
    }
}

TEST(a_bbc_save_is_not_taken_for_the_new_kind)
{
    BbcFile file = with_300_kills(2);
    assert_int_equal(import(file, "old.nkc/VEGA").mission, MISSION_HUNT_PAID);
    file.bytes[14] = 4;
    file.bytes[73] = 0x20;
    assert_int_equal(import(file, "vega.bbc").mission, MISSION_HUNT_PAID);
    file.bytes[0] = 10;
    assert_int_equal(import(file, "vega.nkc").mission, MISSION_CARRYING);
}

TEST(an_unbound_save_keeps_its_hull_and_registration)
{
    uint8_t file[CLASSIC_C64_SIZE] = {0}, *block = file + 2;
    memcpy(block, JAMESON, sizeof JAMESON);
    block[21] = HULL_ADDER;
    block[22] = 37;
    block[42] = 255;
    memcpy(block + 73, (uint8_t[]){255, 'Q', 'X', 7}, 4);
    ClassicSave save;
    char notes[CLASSIC_NOTES_SIZE];
    assert_null(classic_save_decode(&save, file, sizeof file, ""));
    Commander c = classic_save_import(&save, "Vega", (MarketDraw){0}, notes);
    assert_true(c.hull == HULL_ADDER && c.scrambled && !c.hull_issued);
    assert_true(registration_equal(c.registration, (Registration){{'Q', 'X'}, 7}));
    assert_int_equal(c.fittings, FITTING_IFF | FITTING_LARGE_BAY);
    assert_true(c.missiles == 1 && c.fuel_tenths == 60 && save.hold_t == 12);
    assert_contains(notes, "Unbound");

    block[21] = 99;
    assert_null(classic_save_decode(&save, file, sizeof file, ""));
    assert_int_equal(save.commander.hull, HULL_COBRA_MK3);
    block[76] = 0;
    assert_contains(classic_save_decode(&save, file, sizeof file, ""), "checksum");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_commander_reads_and_damage_is_noticed),
        cmocka_unit_test(each_kind_of_bad_file_has_its_cause),
        cmocka_unit_test(importing_keeps_everything_and_says_what_differs),
        cmocka_unit_test(a_master_save_keeps_its_fraction_and_gets_no_second_bonus),
        cmocka_unit_test(a_new_kind_save_is_read_at_every_stage_by_its_name_or_its_contents),
        cmocka_unit_test(a_bbc_save_is_not_taken_for_the_new_kind),
        cmocka_unit_test(an_unbound_save_keeps_its_hull_and_registration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
