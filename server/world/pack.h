/* Packs of pirates that are sized to a fight, and that have a plan for it. The classic pack, which
 * is drawn blind and always charges, is in encounter_spawn.h. */
#pragma once

#include "common/rules/career/job.h"
#include "server/world/bubble.h"

enum { PACK_SIZE_MAX = 8 };

typedef enum {
    PACK_CHARGE, /* all together, from ahead */
    PACK_PINCER, /* half from each side */
    PACK_DECOY,  /* one dawdles ahead, while the rest come up from astern */
    PACK_RELAY,  /* a ship that is hurt pulls out to recharge, and the rest cover it */
    PACK_TACTIC_COUNT,
} PackTactic;

typedef struct {
    int size;
    int grade; /* as a job's: 0 is light ships, badly flown and with no missiles */
    PackTactic tactic;
    int extra_bounty_tenths; /* on each */
} PackPlan;

typedef struct {
    Object *ships[PACK_SIZE_MAX];
    int count;
} Pack;

/* PACK_CHARGE unless the rules allow tactics and the pack is big enough for one. */
PackTactic pack_draw_tactic(Bubble *bubble, int size);

/* Spawns as many as there is room for around a pilot's ship, all hostile to it. */
Pack pack_spawn(Bubble *bubble, const Object *ship, PackPlan plan);

/* Where the tactic puts ship number `index`, given a spot ahead. Both are in the pilot's frame. */
Vec3 pack_position(PackTactic tactic, int index, Vec3 ahead);

/* Gives ship number `index` its part in the tactic. */
void pack_brief(Object *pirate, PackTactic tactic, int index);
