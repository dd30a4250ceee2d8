/* Every piece of equipment, in the order of the shop's list. A row here is all that it takes for a
 * piece to be sold, stored, sent and shown. Rules test for it with commander_has().
 *
 *   WEAPON(ID, laser, fields)          a laser, or with LASER_NONE the missile
 *   DEVICE(ID, bit, setting, fields)   fitted at most once; `setting` is its word in the settings
 *   REWARD(ID, bit, fields)            a device that is never bought or sold
 *
 * A row defines EQUIPMENT_<ID>, and FITTING_<ID> if it has a bit. The fields are those of
 * EquipmentSpec. Row numbers are sent and bits are stored, so a new row goes last and takes the
 * next free bit. */
#pragma once

/* clang-format off */
#define EQUIPMENT_TABLE(WEAPON, DEVICE, REWARD)                                                    \
    WEAPON(MISSILE, LASER_NONE, .name = "Missile",                                                 \
        .purpose = "Follows its target until one of them is gone.",                                \
        .tech_level = 1, .weight_t = 0, .price_cr = {25, 25, 25, 25, 25})                          \
    DEVICE(LARGE_BAY, 0, "large_bay", .name = "Large Cargo Bay",                                   \
        .purpose = "More room for cargo and equipment.",                                           \
        .tech_level = 1, .weight_t = 0, .price_cr = {600, 500, 2000, 6000, 400})                   \
    DEVICE(ECM, 1, "ecm", .name = "E.C.M. System",                                                 \
        .purpose = "Destroys every missile in scanner range, yours too.",                          \
        .tech_level = 2, .weight_t = 1, .price_cr = {600, 400, 500, 800, 300}, .fragile = true)    \
    WEAPON(PULSE_LASER, LASER_PULSE, .name = "Pulse Laser",                                        \
        .purpose = "Three shots a second. Better than harsh words.",                               \
        .tech_level = 3, .weight_t = 1, .price_cr = {400, 400, 400, 400, 400})                     \
    WEAPON(BEAM_LASER, LASER_BEAM, .name = "Beam Laser",                                           \
        .purpose = "Fires without a pause, until it overheats.",                                   \
        .tech_level = 4, .weight_t = 1, .price_cr = {1000, 1000, 1000, 1000, 1000})                \
    DEVICE(SCOOPS, 2, "scoops", .name = "Fuel Scoops",                                             \
        .purpose = "Skim a sun for fuel, or pick up loose cargo.",                                 \
        .tech_level = 5, .weight_t = 1, .price_cr = {525, 375, 700, 650, 450}, .fragile = true)    \
    DEVICE(ESCAPE_POD, 3, "escape_pod", .name = "Escape Pod",                                      \
        .purpose = "Saves you and clears your name, but not the cargo. One use.",                  \
        .tech_level = 6, .weight_t = 1, .price_cr = {300, 200, 600, 450, 250})                     \
    DEVICE(ENERGY_BOMB, 4, "energy_bomb", .name = "Energy Bomb",                                   \
        .purpose = "Wrecks most ships in scanner range, but spares pilots. One use.",              \
        .tech_level = 7, .weight_t = 1, .price_cr = {900, 900, 900, 900, 900}, .fragile = true)    \
    DEVICE(IFF, 5, "iff", .name = "I.F.F. Unit",                                                   \
        .purpose = "Reads a target's registration and marks hostiles on the scanner.",             \
        .tech_level = 7, .weight_t = 1, .price_cr = {2500, 1250, 2500, 1875, 938}, .fragile = true) \
    DEVICE(EXTRA_ENERGY, 6, "extra_energy", .name = "Extra Energy Unit",                           \
        .purpose = "Recharges the energy banks faster.",                                           \
        .tech_level = 8, .weight_t = 1, .price_cr = {1500, 900, 2500, 1900, 700}, .fragile = true) \
    DEVICE(DOCKING_COMPUTER, 8, "docking_computer", .name = "Docking Computer",                    \
        .purpose = "Flies you into the slot, with music.",                                         \
        .tech_level = 9, .weight_t = 1, .price_cr = {1500, 800, 1000, 2000, 700}, .fragile = true) \
    DEVICE(GALACTIC_DRIVE, 9, "galactic_drive", .name = "Galactic Hyperdrive",                     \
        .purpose = "Takes you to the next galaxy. One use.",                                       \
        .tech_level = 10, .weight_t = 1, .price_cr = {5000, 3000, 4000, 6000, 3000})               \
    WEAPON(MILITARY_LASER, LASER_MILITARY, .name = "Military Laser",                               \
        .purpose = "A beam that hits half as hard again.",                                         \
        .tech_level = 10, .weight_t = 1, .price_cr = {6000, 6000, 6000, 6000, 6000})               \
    WEAPON(MINING_LASER, LASER_MINING, .name = "Mining Laser",                                     \
        .purpose = "Slow and heavy. Breaks asteroids into splinters to scoop.",                    \
        .tech_level = 10, .weight_t = 1, .price_cr = {800, 800, 800, 800, 800})                    \
    REWARD(NAVAL_ENERGY, 7, .name = "Naval Energy Unit",                                           \
        .purpose = "Recharges faster than anything that money can buy.",                           \
        .weight_t = 1, .replaces = FITTING_EXTRA_ENERGY)

#define EQUIPMENT_SKIP(...)
#define EQUIPMENT_ENUMERATOR(id, ...) EQUIPMENT_##id,
#define FITTING_ENUMERATOR(id, bit, ...) FITTING_##id = 1 << (bit),
#define FITTING_COUNTER(id, ...) FITTING_COUNTER_##id,
#define FITTING_SETTING(id, bit, setting, ...) setting ", "

typedef enum {
    EQUIPMENT_TABLE(EQUIPMENT_ENUMERATOR, EQUIPMENT_ENUMERATOR, EQUIPMENT_ENUMERATOR)
    EQUIPMENT_COUNT
} Equipment;

enum {
    EQUIPMENT_TABLE(EQUIPMENT_SKIP, FITTING_COUNTER, FITTING_COUNTER)
    FITTING_COUNT
};

/* The bits of Commander.fittings. */
typedef enum {
    EQUIPMENT_TABLE(EQUIPMENT_SKIP, FITTING_ENUMERATOR, FITTING_ENUMERATOR)
    FITTINGS_ALL = (1 << FITTING_COUNT) - 1
} Fitting;
/* clang-format on */

_Static_assert(FITTING_COUNT <= 16, "Commander.fittings has 16 bits");

/* "large_bay, ecm, ..., galactic_drive, ", with a comma after the last one too. */
#define FITTING_SETTING_NAMES EQUIPMENT_TABLE(EQUIPMENT_SKIP, FITTING_SETTING, EQUIPMENT_SKIP)
