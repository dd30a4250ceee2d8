/* Every shape. A Cobra Mk III is 256 units wide; x is right, y up and z ahead. */
#include "client/models/shape.h"

#include <assert.h>

#include "common/base/util.h"

// clang-format off
#define LIST(type, ...) (const type[]){__VA_ARGS__}, COUNT_OF(((const type[]){__VA_ARGS__}))
#define POINTS(...) {LIST(Vec3, __VA_ARGS__)}
#define DECALS(...) {LIST(Decal, __VA_ARGS__)}

#define SEAM(side, ...) {LINE_MARKING, false, side, LIST(DecalPoint, __VA_ARGS__)}
#define PANEL(side, ...) {LINE_MARKING, true, side, LIST(DecalPoint, __VA_ARGS__)}
#define GLOW(side, ...) {LINE_EXHAUST, true, side, LIST(DecalPoint, __VA_ARGS__)}
#define EXHAUST(...) GLOW(FROM_ASTERN, __VA_ARGS__)

/* Outlines centred on the origin of a decal. */
#define OBLONG(u, v) {u, v}, {-(u), v}, {-(u), -(v)}, {u, -(v)}
#define DIAMOND(u, v) {u, 0}, {0, v}, {-(u), 0}, {0, -(v)}

#define GOLDEN 1.618033988749895
#define COS_45 0.7071067811865476
#define COS_72 ((GOLDEN - 1) / 2)
#define SIN_72 0.9510565162951535
#define COS_144 (-GOLDEN / 2)
#define SIN_144 (SIN_72 / GOLDEN)

/* The part of a regular polygon that mirroring needs. A negative radius turns it upside down. */
#define PENTAGON_ABOUT_X(x, r) \
    {x, 0, r}, {x, SIN_72 * (r), COS_72 * (r)}, {x, SIN_144 * (r), COS_144 * (r)}
#define PENTAGON_ABOUT_Z(z, r) \
    {0, r, z}, {SIN_72 * (r), COS_72 * (r), z}, {SIN_144 * (r), COS_144 * (r), z}
#define OCTAGON_ABOUT_X(x, r) {x, 0, r}, {x, COS_45 * (r), COS_45 * (r)}, {x, r, 0}

/* Stations */

static const Shape CORIOLIS = {
    .mirrors = MIRROR_X | MIRROR_Y | MIRROR_Z,
    .corners = POINTS({160, 160, 0}, {160, 0, 160}, {0, 160, 160}),
    .decals = DECALS(PANEL(FROM_AHEAD, OBLONG(10, 30))),
};

#define DODO_FACE_RADIUS 150
static const Shape DODO = {
    .mirrors = MIRROR_X,
    .corners = POINTS(PENTAGON_ABOUT_Z(DODO_FACE_RADIUS * (1 + COS_72), DODO_FACE_RADIUS),
                      PENTAGON_ABOUT_Z(DODO_FACE_RADIUS * COS_72, DODO_FACE_RADIUS * GOLDEN),
                      PENTAGON_ABOUT_Z(-DODO_FACE_RADIUS * COS_72, -DODO_FACE_RADIUS * GOLDEN),
                      PENTAGON_ABOUT_Z(-DODO_FACE_RADIUS * (1 + COS_72), -DODO_FACE_RADIUS)),
    .decals = DECALS(PANEL(FROM_AHEAD, OBLONG(16, 32))),
};

/* Ordnance, cargo and rocks */

static const Shape MISSILE = {
    .mirrors = MIRROR_X | MIRROR_Y,
    .corners = POINTS({0, 0, 68}, {6, 6, 42}, {6, 6, -46}),
    .spar = POINTS({6, 6, -18}, {12, 12, -36}, {12, 12, -50}, {6, 6, -46}),
    .decals = DECALS(EXHAUST(DIAMOND(4, 4))),
};

static const Shape ESCAPE_POD = {
    .mirrors = MIRROR_Y,
    .corners = POINTS({21, 0, -2}, {-9, 0, 36}, {-9, 14, -16}),
    .decals = DECALS(PANEL(FROM_ABOVE, {-3, 14}, {5, 4}, {-3, 0}),
                     GLOW(FROM_LEFT, {10, 0}, {-9, 5}, {-9, -5})),
};

static const Shape ALLOY_PLATE = {
    .corners = POINTS({-17, -24, -5.78}, {-13, 36, -8.58}, {19, 26, 8.22}, {11, -46, 9.98},
                      {-17, -24, -6.78}, {-13, 36, -9.58}, {19, 26, 7.22}, {11, -46, 8.98}),
};

static const Shape CANISTER = {
    .mirrors = MIRROR_X | MIRROR_Y,
    .corners = POINTS(PENTAGON_ABOUT_X(24, 16)),
    .decals = DECALS(SEAM(FROM_AHEAD, {17, -16}, {17, 16}), SEAM(FROM_ASTERN, {17, -16}, {17, 16})),
};

static const Shape BOULDER = {
    .corners = POINTS({-14, 37, -8}, {22, 20, 12}, {30, -10, -14}, {6, -12, -39}, {-27, -30, -18},
                      {-20, 2, 24}, {8, -28, 20}, {10, 16, -28}),
};

static const Shape ASTEROID = {
    .corners = POINTS({6, 80, -4}, {-62, 42, 26}, {-80, -18, -10}, {-8, -80, 8}, {66, -42, -14},
                      {76, 30, 10}, {18, 22, 75}, {-24, -36, 58}, {28, 34, -68}, {-36, -6, -70}),
};

static const Shape SPLINTER = {
    .corners = POINTS({-24, -28, 12}, {2, 14, -16}, {14, -8, 6}, {10, 42, 9}),
};

/* Station traffic */

static const Shape SHUTTLE = {
    .mirrors = MIRROR_X | MIRROR_Y,
    .corners = POINTS({20, 20, -28}, {0, 18, 21}, {18, 0, 21}, {0, 4, 35}, {4, 0, 35}),
    .decals = DECALS(PANEL(FROM_AHEAD, {2, 6}, {2, 13}, {11, 4}, {4, 4}),
                     PANEL(FROM_RIGHT, {-22, 7}, {-8, 5}, {-8, -5}, {-22, -7}),
                     EXHAUST(DIAMOND(10, 10))),
};

static const Shape TRANSPORTER = {
    .mirrors = MIRROR_X,
    .corners = POINTS({0, 10, -28}, {24, 5, -28}, {33, -8, -28}, {0, 10, 10}, {24, 5, 10},
                      {33, -8, 10}, {15, -8, 30}, {12, -2, 30}),
    .decals = DECALS(PANEL(FROM_ABOVE, {-4, 20}, {4, 20}, {7, 26}, {-7, 26}),
                     PANEL(FROM_ABOVE, {6, 4}, {18, 4}, {18, -8}, {6, -8}),
                     SEAM(FROM_ABOVE, {6, -14}, {18, -14}), SEAM(FROM_ABOVE, {6, -20}, {18, -20}),
                     EXHAUST({6, 3}, {19, 1}, {22, -5}, {6, -5})),
};

static const Shape WORM = {
    .mirrors = MIRROR_X,
    .corners = POINTS({7, -12, 35}, {17, -12, 19}, {26, -12, -31}, {11, 14, -31}, {7, 3, 14}),
    .decals = DECALS(PANEL(FROM_ABOVE, {-4, 17}, {4, 17}, {5, 24}, {-5, 24}),
                     EXHAUST({-6, 6}, {6, 6}, {13, -5}, {-13, -5})),
};

/* Traders */

static const Shape COBRA_MK3 = {
    .mirrors = MIRROR_X,
    .corners = POINTS({27, 0, 70}, {122, -2, -18}, {128, -2, -48}, {0, 26, 10}, {0, 26, -48},
                      {78, 17, -48}, {42, -21, -48}),
    .gun = POINTS({0, 0, 70}, {0, 0, 90}),
    .decals = DECALS(PANEL(FROM_ABOVE, {-6, 34}, {6, 34}, {13, 50}, {-13, 50}),
                     SEAM(FROM_ABOVE, {12, -40}, {12, -18}, {42, -40}),
                     PANEL(FROM_BELOW, {-16, 18}, {16, 18}, {20, -30}, {-20, -30}),
                     EXHAUST({8, 14}, {40, 10}, {40, -9}, {8, -12}),
                     EXHAUST({70, 8}, {92, 1}, {70, -6})),
};

static const Shape PYTHON = {
    .mirrors = MIRROR_X | MIRROR_Y,
    .corners = POINTS({0, 0, 224}, {0, 44, 56}, {96, 0, -34}, {0, 48, -34}, {42, 0, -132},
                      {0, 21, -132}),
    .decals = DECALS(PANEL(FROM_ABOVE, {4, 150}, {13, 136}, {19, 112}, {4, 122}),
                     SEAM(FROM_ABOVE, {18, -50}, {11, -116}),
                     SEAM(FROM_ABOVE, {58, -50}, {31, -116}),
                     PANEL(FROM_BELOW, {12, -48}, {50, -48}, {32, -98}, {12, -98}),
                     EXHAUST(DIAMOND(28, 14))),
};

static const Shape BOA = {
    .mirrors = MIRROR_X,
    .corners = POINTS({0, 0, 100}, {36, 44, -60}, {62, -4, -66}, {26, -65, -74}, {0, 38, -90},
                      {40, -28, -95}, {0, 15, -107}, {19, -16, -107}),
    .decals = DECALS(PANEL(FROM_ABOVE, {-6, 52}, {6, 52}, {10, 34}, {-10, 34}),
                     PANEL(FROM_RIGHT, {-10, -10}, {-50, -14}, {-54, -40}, {-10, -26}),
                     EXHAUST({0, 7}, {11, -12}, {-11, -12})),
};

static const Shape ANACONDA = {
    .mirrors = MIRROR_X,
    .corners = POINTS({0, 0, 254}, {41, 48, -14}, {69, -13, -8}, {0, -53, -2}, {0, 36, -64},
                      {42, 6, -64}, {26, -36, -64}),
    .decals = DECALS(PANEL(FROM_ABOVE, {-10, 150}, {10, 150}, {13, 130}, {-13, 130}),
                     PANEL(FROM_ABOVE, {-12, 80}, {12, 80}, {20, 10}, {-20, 10}),
                     SEAM(FROM_RIGHT, {110, 8}, {20, 13}),
                     EXHAUST({0, 19}, {23, 2}, {14, -21}, {-14, -21}, {-23, 2})),
};

/* Police, hunters and pirates */

static const Shape VIPER = {
    .mirrors = MIRROR_X | MIRROR_Y,
    .corners = POINTS({0, 0, 72}, {0, 16, 19}, {48, 0, -34}, {24, 16, -34}),
    .decals = DECALS(PANEL(FROM_ABOVE, {2, 48}, {8, 36}, {8, 23}, {2, 33}),
                     SEAM(FROM_ABOVE, {0, -4}, {8, -20}),
                     EXHAUST({7, 9}, {33, 0}, {7, -9})),
};

static const Shape SIDEWINDER = {
    .mirrors = MIRROR_X | MIRROR_Y,
    .corners = POINTS({27, 0, 36}, {64, 0, -34}, {0, 16, -34}),
    .decals = DECALS(PANEL(FROM_ABOVE, {-9, 10}, {9, 10}, {15, 24}, {-15, 24}),
                     SEAM(FROM_ABOVE, {32, 8}, {44, -22}),
                     EXHAUST(OBLONG(14, 6))),
};

static const Shape MAMBA = {
    .mirrors = MIRROR_X,
    .corners = POINTS({0, 0, 64}, {64, -8, -40}, {36, 8, -40}),
    .decals = DECALS(PANEL(FROM_ABOVE, {-4, 22}, {4, 22}, {9, 4}, {-9, 4}),
                     PANEL(FROM_ABOVE, {9, -8}, {14, -8}, {21, -29}, {13, -29}),
                     PANEL(FROM_BELOW, {14, 10}, {22, 10}, {42, -26}, {28, -26}),
                     EXHAUST(OBLONG(9, 4)), EXHAUST({24, 4}, {42, -4}, {24, -4})),
};

static const Shape KRAIT = {
    .mirrors = MIRROR_X | MIRROR_Y,
    .corners = POINTS({0, 0, 96}, {0, 18, -56}, {90, 0, -12}),
    .spar = POINTS({90, 0, -12}, {90, 0, 78}),
    .decals = DECALS(PANEL(FROM_ABOVE, {3, 54}, {17, 28}, {3, 34}),
                     SEAM(FROM_ABOVE, {14, -32}, {60, -9}),
                     EXHAUST({14, 9}, {44, 0}, {14, -9})),
};

static const Shape ADDER = {
    .mirrors = MIRROR_X | MIRROR_Y,
    .corners = POINTS({15, 0, 40}, {15, 7, 18}, {30, 0, -14}, {30, 0, -40}, {15, 7, -40}),
    .decals = DECALS(PANEL(FROM_ABOVE, {-10, 21}, {10, 21}, {12, 30}, {-12, 30}),
                     SEAM(FROM_ABOVE, {9, -12}, {9, -34}),
                     EXHAUST({3, 4}, {15, 4}, {21, 0}, {15, -4}, {3, -4})),
};

static const Shape GECKO = {
    .mirrors = MIRROR_X,
    .corners = POINTS({9, -3, 47}, {21, 10, -30}, {66, -1, -13}, {15, -14, -30}),
    .decals = DECALS(PANEL(FROM_ABOVE, {-6, 32}, {6, 32}, {9, 18}, {-9, 18}),
                     SEAM(FROM_BELOW, {6, 26}, {9, -14}),
                     EXHAUST({-11, 3}, {11, 3}, {8, -9}, {-8, -9})),
};

static const Shape COBRA_MK1 = {
    .mirrors = MIRROR_X,
    .corners = POINTS({22, -2, 46}, {66, 0, -2}, {0, 12, 3}, {29, 12, -45}, {47, -12, -45}),
    .gun = POINTS({0, -2, 46}, {0, -2, 60}),
    .decals = DECALS(PANEL(FROM_ABOVE, {-5, 22}, {5, 22}, {9, 34}, {-9, 34}),
                     EXHAUST({6, 6}, {26, 6}, {34, -6}, {6, -6})),
};

static const Shape ASP = {
    .mirrors = MIRROR_X,
    .corners = POINTS({19, -6, 70}, {69, -3, -14}, {38, 10, 20}, {0, 18, -18}, {36, -3, -62},
                      {0, 9, -62}, {0, -13, -62}, {0, -18, -14}),
    .gun = POINTS({0, -6, 70}, {0, -6, 83}),
    .decals = DECALS(PANEL(FROM_ABOVE, {-17, 36}, {17, 36}, {12, 52}, {-12, 52}),
                     EXHAUST({0, 4}, {20, -2}, {0, -8}, {-20, -2})),
};

static const Shape FER_DE_LANCE = {
    .mirrors = MIRROR_X,
    .corners = POINTS({0, -14, 108}, {40, -14, -6}, {13, -14, -54}, {33, 7, -6}, {13, 3, -54},
                      {0, 18, -22}),
    .decals = DECALS(PANEL(FROM_ABOVE, {3, 48}, {16, 6}, {3, 0}),
                     PANEL(FROM_BELOW, {0, 40}, {14, -8}, {0, -30}, {-14, -8}),
                     EXHAUST({-8, -1}, {8, -1}, {8, -10}, {-8, -10})),
};

static const Shape MORAY = {
    .mirrors = MIRROR_X,
    .corners = POINTS({19, -2, 65}, {60, 2, -15}, {0, 16, -50}, {23, -27, -16}),
    .decals = DECALS(PANEL(FROM_ABOVE, {-7, 36}, {7, 36}, {10, 52}, {-10, 52}),
                     SEAM(FROM_ABOVE, {20, 26}, {20, -16}), SEAM(FROM_ABOVE, {36, 12}, {36, -10}),
                     EXHAUST({0, 3}, {13, -19}, {-13, -19})),
};

/* Rarities */

static const Shape CONSTRICTOR = {
    .mirrors = MIRROR_X,
    .corners = POINTS({16, -10, 80}, {54, -10, 32}, {54, -10, -52}, {25, 13, -52}, {25, 13, -4}),
    .decals = DECALS(PANEL(FROM_ABOVE, {-14, 16}, {14, 16}, {9, 34}, {-9, 34}),
                     PANEL(FROM_BELOW, {18, 46}, {40, -20}, {12, -20}),
                     EXHAUST({5, 7}, {22, 7}, {36, -4}, {5, -4})),
};

static const Shape COUGAR = {
    .mirrors = MIRROR_X | MIRROR_Y,
    .corners = POINTS({0, 0, 67}, {20, 0, 36}, {36, 0, -42}, {0, 14, -42}),
    .spar = POINTS({36, 0, -42}, {60, 0, -20}, {42, 0, 62}, {28, 0, -3}),
    .decals = DECALS(PANEL(FROM_ABOVE, {2, 46}, {9, 34}, {2, 26}), EXHAUST(DIAMOND(18, 7))),
};

/* The alien saucers fly edge first. */

static const Shape THARGOID = {
    .mirrors = MIRROR_Y | MIRROR_Z,
    .corners = POINTS(OCTAGON_ABOUT_X(32, 164), OCTAGON_ABOUT_X(-26, 70)),
    .decals = DECALS(SEAM(FROM_RIGHT, {-76, 60}, {76, 60}), SEAM(FROM_RIGHT, {-76, -60}, {76, -60}),
                     GLOW(FROM_RIGHT, DIAMOND(30, 30)), GLOW(FROM_LEFT, DIAMOND(22, 22))),
};

static const Shape THARGON = {
    .mirrors = MIRROR_Y,
    .corners = POINTS(PENTAGON_ABOUT_X(-9, 40), PENTAGON_ABOUT_X(9, 17)),
    .decals = DECALS(GLOW(FROM_LEFT, DIAMOND(10, 10))),
};
// clang-format on

static const Shape *const SHAPES[TYPE_COUNT] = {
    [TYPE_MISSILE] = &MISSILE,
    [TYPE_CORIOLIS] = &CORIOLIS,
    [TYPE_ESCAPE_POD] = &ESCAPE_POD,
    [TYPE_ALLOY_PLATE] = &ALLOY_PLATE,
    [TYPE_CANISTER] = &CANISTER,
    [TYPE_BOULDER] = &BOULDER,
    [TYPE_ASTEROID] = &ASTEROID,
    [TYPE_SPLINTER] = &SPLINTER,
    [TYPE_SHUTTLE] = &SHUTTLE,
    [TYPE_TRANSPORTER] = &TRANSPORTER,
    [TYPE_COBRA_MK3] = &COBRA_MK3,
    [TYPE_PYTHON] = &PYTHON,
    [TYPE_BOA] = &BOA,
    [TYPE_ANACONDA] = &ANACONDA,
    [TYPE_ROCK_HERMIT] = &ASTEROID,
    [TYPE_VIPER] = &VIPER,
    [TYPE_SIDEWINDER] = &SIDEWINDER,
    [TYPE_MAMBA] = &MAMBA,
    [TYPE_KRAIT] = &KRAIT,
    [TYPE_ADDER] = &ADDER,
    [TYPE_GECKO] = &GECKO,
    [TYPE_COBRA_MK1] = &COBRA_MK1,
    [TYPE_WORM] = &WORM,
    [TYPE_PIRATE_COBRA] = &COBRA_MK3,
    [TYPE_ASP] = &ASP,
    [TYPE_PIRATE_PYTHON] = &PYTHON,
    [TYPE_FER_DE_LANCE] = &FER_DE_LANCE,
    [TYPE_MORAY] = &MORAY,
    [TYPE_THARGOID] = &THARGOID,
    [TYPE_THARGON] = &THARGON,
    [TYPE_CONSTRICTOR] = &CONSTRICTOR,
    [TYPE_COUGAR] = &COUGAR,
    [TYPE_DODO] = &DODO,
};

const Shape *shape_of(ObjectType type)
{
    assert(type < TYPE_COUNT && SHAPES[type]);
    return SHAPES[type];
}
