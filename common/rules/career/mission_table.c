#include "common/rules/career/mission_table.h"

#include <assert.h>
#include <stddef.h>

#include "common/rules/career/equipment_table.h"

static const Clue CONSTRICTOR_TRAIL[] = {
    {{0, 150},
     "The yard has a new lock and a Constrictor-shaped gap. The night watchman thinks that it "
     "turned toward Reesdice."},
    {{0, 36},
     "A ship that nobody recognised took on fuel here, and asked the way to Arexe. It did not "
     "pay for either."},
    {{0, 28},
     "The stranger bought a galactic hyperdrive, and a guide to the second galaxy with the "
     "page for Errius turned down."},
    {{1, 253},
     "Customs fired on an unlisted ship for ten minutes. It thanked them for the wash and left "
     "for Inbibe."},
    {{1, 79},
     "The barman remembers a man with a clipboard, who told everybody in strict confidence "
     "that he was off to Ausar."},
    {{1, 53},
     "Three bounty hunters followed an odd ship toward Usleri. Their berths are now to let."},
    {{1, 118},
     "Nothing that leaves for Orarra has arrived lately. Locals suggest a military laser, and "
     "paying your bill first."},
    {{1, 193},
     "It is here. It hunts alone, well away from the station, and it is drawn to the flash "
     "of an in-system jump. Make plenty."},
    {{0, 0}, NULL},
};

static const MissionStageSpec STAGES[MISSION_COUNT] = {
    /* The hunt for the Constrictor. */
    [MISSION_NONE] = {.objective = {OBJECTIVE_DOCK, .galaxies = IN_GALAXY(1) | IN_GALAXY(2),
                                    .min_points = 256},
                      .briefing = BRIEFING_HUNT},
    [MISSION_HUNTING] = {.objective = {OBJECTIVE_DESTROY, .system = {1, 193} /* Orarra */,
                                       .target = TYPE_CONSTRICTOR},
                         .reward = {.points = 256},
                         .orders = "Destroy the Constrictor, last seen at Reesdice in galaxy 1.",
                         .orders_in_galaxy =
                             "Destroy the Constrictor. In this galaxy its trail starts at Errius.",
                         .clues = CONSTRICTOR_TRAIL},
    [MISSION_HUNT_WON] = {.objective = {OBJECTIVE_DOCK, .galaxies = IN_ANY_GALAXY},
                          .reward = {.cash_tenths = 50000},
                          .briefing = BRIEFING_HUNT_REWARD,
                          .orders = "Dock anywhere to collect the Navy's reward."},

    /* The Thargoid plans. */
    [MISSION_HUNT_PAID] = {.objective = {OBJECTIVE_DOCK, .galaxies = IN_GALAXY(3),
                                         .min_points = 1280},
                           .briefing = BRIEFING_SUMMONS},
    [MISSION_SUMMONED] = {.objective = {OBJECTIVE_FLY_TO, .system = {2, 83}},
                          .briefing = BRIEFING_PLANS,
                          .orders = "Report to Ceerdi in galaxy 3."},
    [MISSION_CARRYING] = {.objective = {OBJECTIVE_FLY_TO, .system = {2, 36}},
                          .reward = {.points = 256, .fittings = FITTING_NAVAL_ENERGY},
                          .briefing = BRIEFING_PLANS_REWARD,
                          .orders = "Take the Thargoid plans to Birera in galaxy 3.",
                          .chaser = TYPE_THARGOID,
                          .chaser_chance_in_256 = 56},

    [MISSION_PLANS_DELIVERED] = {.objective.kind = OBJECTIVE_NONE},
};

static const BriefingText BRIEFINGS[BRIEFING_COUNT] = {
    [BRIEFING_NONE] = {TYPE_CANISTER, "", ""},
    [BRIEFING_HUNT] =
        {TYPE_CONSTRICTOR, "The Navy has mislaid something",
         "Commander, this conversation is not taking place.\n"
         "Our yard at Xeer built one Constrictor: very fast, very secret, and proof against "
         "everything short of a military laser. A man with a clipboard asked to move it, and "
         "somebody held the door.\n"
         "It was last seen at Reesdice, in the first galaxy, and it has the drive to leave. "
         "Ask about it wherever you dock: the system data carries the gossip. We do not want "
         "it back. We want it in pieces too small to embarrass anyone.\n"},
    [BRIEFING_HUNT_REWARD] =
        {TYPE_CONSTRICTOR, "Nothing has happened",
         "The Navy confirms that there never was a Constrictor, and that there is now even "
         "less of one.\n"
         "5,000 Cr has reached your account through a clerical error. Keep your lasers warm, "
         "Commander. We may make another.\n"},
    [BRIEFING_SUMMONS] =
        {TYPE_VIPER, "A summons",
         "Commander, you once did nothing for us, and did it extremely well.\n"
         "Dock at Ceerdi, in this galaxy. Someone will admire your ship. Let her.\n"},
    [BRIEFING_PLANS] =
        {TYPE_THARGOID, "A small parcel",
         "\"Lovely ship. Don't look round. Under your seat are the defence plans of the "
         "Thargoid home worlds, and eleven people died getting them that far.\n"
         "\"The Thargoids read our signals, so the plans go to Birera by hand. We are fairly "
         "sure that they know nothing about you. We were fairly sure about the eleven.\"\n"},
    [BRIEFING_PLANS_REWARD] =
        {TYPE_THARGOID, "Delivered",
         "The plans are with the admirals, who have already had them the right way up twice.\n"
         "While you were being thanked, our fitters gave your ship a Naval Energy Unit. No "
         "shop sells one and no shop will buy it. The war may go differently now, Commander, "
         "and your combat record says why.\n"},
    [BRIEFING_TRUMBLE] =
        {TYPE_CANISTER, "A gentleman with a box",
         "\"Commander! You look like someone with 5,000 Cr and nobody to talk to.\n"
         "\"This is a Trumble. It purrs, it eats next to nothing, and it is quite certainly "
         "the only one you will ever need to buy. Keep it out of the heat. I leave within the "
         "hour, for reasons of my own.\"\n"},
};

const MissionStageSpec *mission_stage_spec(MissionStage stage)
{
    assert(stage < MISSION_COUNT);
    return &STAGES[stage];
}

const BriefingText *briefing_text(Briefing briefing)
{
    assert(briefing < BRIEFING_COUNT);
    return &BRIEFINGS[briefing];
}
