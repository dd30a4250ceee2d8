#include "common/rules/career/mission.h"

#include <assert.h>
#include <stddef.h>

#include "common/base/util.h"
#include "common/rules/career/standing.h"

enum {
    HUNT_POINTS = 256,
    HUNT_REWARD_TENTHS = 50000,
    PLANS_POINTS = 1280,
    PLANS_REWARD_POINTS = 256,
    TRUMBLE_OFFER_TENTHS = 50176,
};

static const SystemId ORARRA = {1, 193}, CEERDI = {2, 83}, BIRERA = {2, 36};

const BriefingText *briefing_text(Briefing briefing)
{
    static const BriefingText texts[BRIEFING_COUNT] = {
        [BRIEFING_NONE] = {"", ""},
        [BRIEFING_HUNT] =
            {"The Navy has mislaid something",
             "Commander, this conversation is not taking place.\n"
             "Our yard at Xeer built one Constrictor: very fast, very secret, and proof against "
             "everything short of a military laser. A man with a clipboard asked to move it, and "
             "somebody held the door.\n"
             "It was last seen at Reesdice, in the first galaxy, and it has the drive to leave. "
             "Ask about it wherever you dock: the system data carries the gossip. We do not want "
             "it back. We want it in pieces too small to embarrass anyone.\n"},
        [BRIEFING_HUNT_REWARD] =
            {"Nothing has happened",
             "The Navy confirms that there never was a Constrictor, and that there is now even "
             "less of one.\n"
             "5,000 Cr has reached your account through a clerical error. Keep your lasers warm, "
             "Commander. We may make another.\n"},
        [BRIEFING_SUMMONS] =
            {"A summons",
             "Commander, you once did nothing for us, and did it extremely well.\n"
             "Dock at Ceerdi, in this galaxy. Someone will admire your ship. Let her.\n"},
        [BRIEFING_PLANS] =
            {"A small parcel",
             "\"Lovely ship. Don't look round. Under your seat are the defence plans of the "
             "Thargoid home worlds, and eleven people died getting them that far.\n"
             "\"The Thargoids read our signals, so the plans go to Birera by hand. We are fairly "
             "sure that they know nothing about you. We were fairly sure about the eleven.\"\n"},
        [BRIEFING_PLANS_REWARD] =
            {"Delivered",
             "The plans are with the admirals, who have already had them the right way up twice.\n"
             "While you were being thanked, our fitters gave your ship a Naval Energy Unit. No "
             "shop sells one and no shop will buy it. The war may go differently now, Commander, "
             "and your combat record says why.\n"},
        [BRIEFING_TRUMBLE] =
            {"A gentleman with a box",
             "\"Commander! You look like someone with 5,000 Cr and nobody to talk to.\n"
             "\"This is a Trumble. It purrs, it eats next to nothing, and it is quite certainly "
             "the only one you will ever need to buy. Keep it out of the heat. I leave within the "
             "hour, for reasons of my own.\"\n"},
    };
    assert(briefing < BRIEFING_COUNT);
    return &texts[briefing];
}

static bool at(const Commander *commander, SystemId system)
{
    return !commander->in_witchspace && system_id_equal(commander->system, system);
}

static Briefing navy_step(Commander *commander, bool flown_in)
{
    int galaxy = commander->system.galaxy, points = commander_points(commander);
    switch (commander->mission) {
    case MISSION_NONE:
        return galaxy <= ORARRA.galaxy && points >= HUNT_POINTS ? BRIEFING_HUNT : BRIEFING_NONE;
    case MISSION_HUNT_WON:
        commander_earn(commander, HUNT_REWARD_TENTHS);
        return BRIEFING_HUNT_REWARD;
    case MISSION_HUNT_PAID:
        return galaxy == CEERDI.galaxy && points >= PLANS_POINTS ? BRIEFING_SUMMONS : BRIEFING_NONE;
    case MISSION_SUMMONED:
        return flown_in && at(commander, CEERDI) ? BRIEFING_PLANS : BRIEFING_NONE;
    case MISSION_CARRYING:
        if (!flown_in || !at(commander, BIRERA))
            return BRIEFING_NONE;
        commander_unfit(commander, FITTING_EXTRA_ENERGY);
        commander->fittings |= FITTING_NAVAL_ENERGY;
        commander_score(commander, PLANS_REWARD_POINTS * POINT_STEPS);
        return BRIEFING_PLANS_REWARD;
    default:
        return BRIEFING_NONE;
    }
}

Briefing mission_advance(Commander *commander, bool flown_in)
{
    Briefing briefing = navy_step(commander, flown_in);
    if (briefing != BRIEFING_NONE) {
        commander->mission++;
        return briefing;
    }
    if (commander->trumble_offer == TRUMBLE_NOT_OFFERED &&
        commander->cash_tenths >= TRUMBLE_OFFER_TENTHS) {
        commander->trumble_offer = TRUMBLE_ON_OFFER;
        return BRIEFING_TRUMBLE;
    }
    return BRIEFING_NONE;
}

bool mission_constrictor_due(const Commander *commander)
{
    return commander->mission == MISSION_HUNTING && at(commander, ORARRA);
}

const char *mission_clue(const Commander *commander)
{
    static const struct {
        SystemId system;
        const char *text;
    } trail[] = {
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
    };
    if (commander->mission != MISSION_HUNTING || !commander->docked)
        return NULL;
    for (int i = 0; i < COUNT_OF(trail); i++)
        if (at(commander, trail[i].system))
            return trail[i].text;
    return NULL;
}

const char *mission_orders(const Commander *commander)
{
    switch (commander->mission) {
    case MISSION_HUNTING:
        return commander->system.galaxy == ORARRA.galaxy
                   ? "Destroy the Constrictor. In this galaxy its trail starts at Errius."
                   : "Destroy the Constrictor, last seen at Reesdice in galaxy 1.";
    case MISSION_HUNT_WON:
        return "Dock anywhere to collect the Navy's reward.";
    case MISSION_SUMMONED:
        return "Report to Ceerdi in galaxy 3.";
    case MISSION_CARRYING:
        return "Take the Thargoid plans to Birera in galaxy 3.";
    default:
        return NULL;
    }
}
