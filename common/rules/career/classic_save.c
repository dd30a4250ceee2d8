#include "common/rules/career/classic_save.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/util.h"
#include "common/rules/career/hold.h"
#include "common/rules/career/standing.h"

/* Offsets into the block that both machines save. The C64 puts a load address before it. */
enum {
    AT_MISSION = 0,
    AT_X = 1,
    AT_Y = 2,
    AT_SEED = 3,
    AT_CASH = 9,
    AT_FUEL = 13,
    AT_VERSION_FLAGS = 14,
    AT_GALAXY = 15,
    AT_LASERS = 16,
    AT_UNBOUND_HULL = 21,
    AT_HOLD = 22,
    AT_CARGO = 23,
    AT_ECM = 40,
    AT_SCOOPS = 41,
    AT_BOMB = 42,
    AT_ENERGY_UNIT = 43,
    AT_DOCKING_COMPUTER = 44,
    AT_GALACTIC_DRIVE = 45,
    AT_ESCAPE_POD = 46,
    AT_TRUMBLES = 48,
    AT_KILL_FRACTION = 50,
    AT_MISSILES = 51,
    AT_LEGAL_RECORD = 52,
    AT_STOCK = 53,
    AT_MARKET_BYTE = 70,
    AT_KILLS = 71,
    AT_SAVE_COUNT = 73,
    AT_LAST_SUMMED = AT_SAVE_COUNT,
    AT_TAMPER_CHECK = 74,
    AT_CHECKSUMS = 75,
    AT_UNBOUND_SCRAMBLED = 73,
    AT_UNBOUND_REGISTRATION = 74,
};

enum {
    LOAD_ADDRESS_SIZE = 2,
    TAMPER_KEY = 0xA9,
    MISSION_STAGE_BITS = 0x0F,
    MISSION_TRUMBLE_BIT = 0x10,
    MISSION_FOREIGN_BIT = 0x80,
    VERSION_MASTER_BIT = 0x08,
    NEW_KIND_VERSION_FLAGS = 0x04, /* it writes this and the next into every file */
    NEW_KIND_SAVE_COUNT = 0x20,
    SMALL_HOLD_T = 20,
    LARGE_HOLD_T = 35,
    HOLD_BIAS = 2,
};

/* The stages that the original games have, and the mission byte that each format saves for them. */
static const struct {
    MissionStage stage;
    uint8_t original_code, new_kind_code;
} STAGES[] = {
    {MISSION_NONE, 0, 0},
    {MISSION_HUNTING, 1, 1},
    {MISSION_HUNT_WON, 3, 2},
    {MISSION_HUNT_PAID, 2, 3},
    {MISSION_SUMMONED, 6, 4},
    {MISSION_CARRYING, 10, 5},
    {MISSION_PLANS_DELIVERED, 14, 6},
};

const char *classic_format_name(ClassicFormat format)
{
    static const char *const names[] = {[CLASSIC_C64] = "c64",
                                        [CLASSIC_BBC] = "bbc",
                                        [CLASSIC_NEW_KIND] = "nkc",
                                        [CLASSIC_UNBOUND] = "unbound"};
    return names[format];
}

static uint16_t word_at(const uint8_t *block, int offset)
{
    return (uint16_t)(block[offset] | block[offset + 1] << 8);
}

/* Original routines CHECK and, with `rotating`, the C64's CHECK2. */
static uint8_t checksum(const uint8_t *block, bool rotating)
{
    int sum = AT_LAST_SUMMED, carry = 0;
    for (int i = AT_LAST_SUMMED; i > 0; i--) {
        if (rotating) {
            int mixed = sum ^ i;
            sum = mixed >> 1 | carry << 7;
            carry = mixed & 1;
        }
        int total = sum + block[i - 1] + carry;
        carry = total >> 8;
        sum = (total & 0xFF) ^ block[i];
    }
    return (uint8_t)sum;
}

static bool checksums_agree(const uint8_t *block, ClassicFormat format)
{
    const uint8_t *stored = block + AT_CHECKSUMS;
    return format != CLASSIC_C64
               ? stored[0] == checksum(block, false)
               : stored[0] == checksum(block, true) && stored[1] == checksum(block, false);
}

static Registration unbound_registration(const uint8_t *block)
{
    const uint8_t *stored = block + AT_UNBOUND_REGISTRATION;
    return (Registration){{(char)stored[0], (char)stored[1]}, stored[2]};
}

static bool is_unbound(const uint8_t *block)
{
    uint8_t scrambled = block[AT_UNBOUND_SCRAMBLED];
    return !checksums_agree(block, CLASSIC_C64) && (scrambled == 0 || scrambled == UINT8_MAX) &&
           registration_valid(unbound_registration(block));
}

static bool is_commodore(ClassicFormat format)
{
    return format == CLASSIC_C64 || format == CLASSIC_UNBOUND;
}

static const char *size_error(size_t size)
{
    if (size == CLASSIC_C64_SIZE || size == CLASSIC_BBC_SIZE)
        return NULL;
    if (size == 0)
        return "the file is empty";
    if (size == CLASSIC_C64_SIZE - LOAD_ADDRESS_SIZE)
        return "at 77 bytes it is too short: a C64 commander has 79, with its load address";
    if (size < CLASSIC_C64_SIZE)
        return "the file is too short: a C64 commander has 79 bytes and a BBC one 256";
    if (size < CLASSIC_BBC_SIZE)
        return "the file is the wrong size: a C64 commander has 79 bytes and a BBC one 256";
    return "the file is too long for a commander, and is not a .ssd, .dsd, .d64 or .tap image";
}

/* The index of `code` in `codes`, or -1. */
static int decode(int code, const uint8_t *codes, size_t count)
{
    const uint8_t *found = memchr(codes, code, count);
    return found ? (int)(found - codes) : -1;
}

static bool read_stage(int mission_byte, ClassicFormat format, MissionStage *stage)
{
    for (int i = 0; i < COUNT_OF(STAGES); i++) {
        int code = format == CLASSIC_NEW_KIND ? STAGES[i].new_kind_code : STAGES[i].original_code;
        if (code == (mission_byte & MISSION_STAGE_BITS)) {
            *stage = STAGES[i].stage;
            return true;
        }
    }
    return false;
}

static bool has_extension(const char *file_name, ClassicFormat format)
{
    const char *dot = strrchr(file_name, '.');
    return dot && strcasecmp(dot + 1, classic_format_name(format)) == 0;
}

/* Nothing in a 256-byte file names its game for certain. A stage that only one of the games has
 * settles it, then the extension, then the two bytes that The New Kind always writes. A BBC file
 * has those same bytes only if it is the commander's second save ever. */
static ClassicFormat detect_format(const uint8_t *bytes, size_t size, const char *file_name)
{
    if (size == CLASSIC_C64_SIZE)
        return is_unbound(bytes + LOAD_ADDRESS_SIZE) ? CLASSIC_UNBOUND : CLASSIC_C64;
    MissionStage stage;
    bool fits_bbc = read_stage(bytes[AT_MISSION], CLASSIC_BBC, &stage);
    if (fits_bbc != read_stage(bytes[AT_MISSION], CLASSIC_NEW_KIND, &stage))
        return fits_bbc ? CLASSIC_BBC : CLASSIC_NEW_KIND;
    if (has_extension(file_name, CLASSIC_BBC))
        return CLASSIC_BBC;
    bool marked = bytes[AT_VERSION_FLAGS] == NEW_KIND_VERSION_FLAGS &&
                  bytes[AT_SAVE_COUNT] == NEW_KIND_SAVE_COUNT;
    return marked || has_extension(file_name, CLASSIC_NEW_KIND) ? CLASSIC_NEW_KIND : CLASSIC_BBC;
}

/* The C64 and the Master give the hunt's bonus at the kill; the others give it at the next dock.
 * Of the 256-byte formats, only the Master's has a fraction of a kill. */
static bool pays_bonus_at_kill(const uint8_t *block, ClassicFormat format)
{
    bool master = (block[AT_VERSION_FLAGS] & VERSION_MASTER_BIT) || block[AT_KILL_FRACTION] != 0;
    return is_commodore(format) || (format == CLASSIC_BBC && master);
}

static const char *read_place(ClassicSave *save, const uint8_t *block)
{
    int number = block[AT_GALAXY];
    if (number >= GALAXY_COUNT)
        return "its galaxy number is not 1 to 8";
    for (int word = 0; word < 3; word++)
        if (word_at(block, AT_SEED + 2 * word) != galaxy_seed(number).words[word])
            return "its galaxy seed has been altered, so its systems do not exist here";
    Galaxy galaxy;
    galaxy_generate(&galaxy, number);
    save->place = (ChartPoint){block[AT_X], block[AT_Y]};
    save->commander.system = galaxy.systems[galaxy_nearest(&galaxy, save->place)].id;
    save->commander.station = save->commander.system;
    return NULL;
}

static const char *read_ship(ClassicSave *save, const uint8_t *block)
{
    static const uint8_t laser_codes[LASER_COUNT] = {
        [LASER_PULSE] = 15, [LASER_BEAM] = 143, [LASER_MILITARY] = 151, [LASER_MINING] = 50};
    static const uint16_t energy_units[] = {0, FITTING_EXTRA_ENERGY, FITTING_NAVAL_ENERGY};
    static const struct {
        int offset;
        uint16_t fitting;
    } devices[] = {
        {AT_ECM, FITTING_ECM},
        {AT_SCOOPS, FITTING_SCOOPS},
        {AT_BOMB, FITTING_ENERGY_BOMB},
        {AT_DOCKING_COMPUTER, FITTING_DOCKING_COMPUTER},
        {AT_GALACTIC_DRIVE, FITTING_GALACTIC_DRIVE},
        {AT_ESCAPE_POD, FITTING_ESCAPE_POD},
    };
    Commander *commander = &save->commander;
    /* Elite-A has the BBC's checksum, but keeps an on-off switch in place of the hold's size. */
    if (save->format == CLASSIC_BBC && (block[AT_HOLD] == 0 || block[AT_HOLD] == UINT8_MAX))
        return "it is a commander of Elite-A, whose ships and equipment do not exist here";
    for (int mount = 0; mount < VIEW_COUNT; mount++) {
        int laser = decode(block[AT_LASERS + mount], laser_codes, sizeof laser_codes);
        if (laser < 0)
            return "a laser is of no known kind";
        commander->lasers[mount] = (LaserKind)laser;
    }
    save->hold_t = (uint8_t)(block[AT_HOLD] - HOLD_BIAS);
    if (save->hold_t != SMALL_HOLD_T && save->hold_t != LARGE_HOLD_T)
        return "its hold is neither 20 t nor 35 t";
    if (block[AT_ENERGY_UNIT] >= COUNT_OF(energy_units))
        return "its energy unit is of no known kind";

    commander->fittings = energy_units[block[AT_ENERGY_UNIT]];
    if (save->hold_t == LARGE_HOLD_T)
        commander->fittings |= FITTING_LARGE_BAY;
    for (int i = 0; i < COUNT_OF(devices); i++)
        if (block[devices[i].offset])
            commander->fittings |= devices[i].fitting;
    commander->missiles = block[AT_MISSILES];
    commander->fuel_tenths = block[AT_FUEL];
    return NULL;
}

/* Unbound fits a hull's limits to a loaded commander in the same way as commander_repair(). */
static void read_unbound_ship(ClassicSave *save, const uint8_t *block)
{
    Commander *commander = &save->commander;
    commander->hull = (HullId)block[AT_UNBOUND_HULL];
    commander->hull_issued = false;
    commander->registration = unbound_registration(block);
    commander->scrambled = block[AT_UNBOUND_SCRAMBLED];
    if (commander_unfit(commander, FITTING_ENERGY_BOMB))
        commander->fittings |= FITTING_IFF;
    commander_repair(commander, &(Rng){0});
    save->hold_t = (uint8_t)hold_capacity(commander);
}

static const char *read_career(ClassicSave *save, const uint8_t *block)
{
    Commander *commander = &save->commander;
    save->mission_byte = block[AT_MISSION];
    if (!read_stage(save->mission_byte, save->format, &commander->mission))
        return "its missions are at a stage that the game never reaches";
    save->kill_bonus_owed =
        commander->mission == MISSION_HUNT_WON && !pays_bonus_at_kill(block, save->format);
    for (int i = 0; i < 4; i++) /* the only number that is stored high byte first */
        commander->cash_tenths = commander->cash_tenths << 8 | block[AT_CASH + i];
    memcpy(commander->cargo, block + AT_CARGO, GOOD_COUNT);
    memcpy(commander->stock, block + AT_STOCK, GOOD_COUNT);
    commander->market.byte = block[AT_MARKET_BYTE];
    commander->legal_record = block[AT_LEGAL_RECORD];
    commander->kill_points_256ths =
        (uint32_t)word_at(block, AT_KILLS) * POINT_STEPS + block[AT_KILL_FRACTION];
    if (is_commodore(save->format)) {
        commander->trumbles = word_at(block, AT_TRUMBLES);
        if (save->mission_byte & MISSION_TRUMBLE_BIT)
            commander->trumble_offer = TRUMBLE_OFFER_OVER;
    }
    return NULL;
}

const char *classic_save_decode(ClassicSave *save, const uint8_t *bytes, size_t size,
                                const char *file_name)
{
    const char *error = size_error(size);
    if (error)
        return error;
    ClassicFormat format = detect_format(bytes, size, file_name);
    const uint8_t *block = is_commodore(format) ? bytes + LOAD_ADDRESS_SIZE : bytes;
    if (block[AT_MISSION] & MISSION_FOREIGN_BIT)
        return "its mission byte has bit 7 set, which marks a file that is not a commander";
    if (format != CLASSIC_UNBOUND && !checksums_agree(block, format))
        return "its checksum is wrong: it is damaged, or not an Elite commander";

    *save = (ClassicSave){
        .size = size,
        .format = format,
        .tamper_check_ok = format == CLASSIC_UNBOUND ||
                           block[AT_TAMPER_CHECK] == (checksum(block, false) ^ TAMPER_KEY),
        .commander = {.registration = REGISTRATION_FIRST,
                      .hull = HULL_COBRA_MK3,
                      .hull_issued = true,
                      .docked = true},
    };
    memcpy(save->bytes, bytes, size);
    error = read_place(save, block);
    if (!error)
        error = read_ship(save, block);
    if (!error && format == CLASSIC_UNBOUND)
        read_unbound_ship(save, block);
    if (!error)
        error = read_career(save, block);
    if (!error)
        commander_valid(&save->commander, &error);
    return error;
}

static void note(char notes[CLASSIC_NOTES_SIZE], const char *line)
{
    size_t used = strlen(notes);
    snprintf(notes + used, CLASSIC_NOTES_SIZE - used, "%s\n", line);
}

Commander classic_save_import(const ClassicSave *save, const char *name, MarketDraw market,
                              char notes[CLASSIC_NOTES_SIZE])
{
    Commander commander = save->commander;
    snprintf(commander.name, sizeof commander.name, "%s", name);
    commander.market.period = market.period - 1; /* so that the station restocks */
    commander_set_station(&commander, market);

    notes[0] = '\0';
    if (save->format == CLASSIC_NEW_KIND)
        note(notes, "It was read as a save of Elite: The New Kind.");
    note(notes, "Prices and stock are today's, not those in the file.");
    if (save->format == CLASSIC_UNBOUND)
        note(notes, "It was read as a save of Elite: Unbound. Any Special Cargo is left behind.");
    if (commander_has(&commander, FITTING_IFF))
        note(notes, "Unbound saves the I.F.F. unit and the energy bomb alike. You have the unit.");
    if (commander.hull_issued)
        note(notes, "Your Cobra Mk III trades in for as much as an Adder, like any issued ship.");
    if (hold_cargo_weight(&commander) + hold_equipment_weight(&commander) >
        hold_capacity(&commander))
        note(notes, "Equipment takes hold space here, so you are overloaded. You keep everything, "
                    "but must sell before you can buy.");
    if (save->kill_bonus_owed) {
        commander_add_points(&commander,
                             mission_stage_spec(MISSION_HUNTING)->reward.points * POINT_STEPS);
        note(notes, "The 256 points still owed for the Constrictor have been added.");
    }
    if (!save->tamper_check_ok)
        note(notes, "The file's tamper check is wrong. The original game loads it too.");
    return commander;
}
