/* The short messages that flash up in flight. The server sends a code, and the client shows its
 * text. */
#pragma once

/* Codes go on the wire, so new ones go at the end. */
#define NOTICES(X)                                                      \
    X(INCOMING_MISSILE, "INCOMING MISSILE")                             \
    X(MISSILE_JAMMED, "MISSILE JAMMED")                                 \
    X(NO_MISSILES, "NO MISSILES")                                       \
    X(NO_LOCK, "NO TARGET LOCKED")                                      \
    X(TARGET_LOST, "TARGET LOST")                                       \
    X(NO_ECM, "NO E.C.M. FITTED")                                       \
    X(ENERGY_LOW, "ENERGY LOW")                                         \
    X(COLLISION, "COLLISION")                                           \
    X(TARGET_PROTECTED, "TARGET IS PROTECTED")                          \
    X(TARGET_FRIEND, "HOLD YOUR FIRE: FRIENDLY SHIP")                   \
    X(ARENA_EDGE, "ARENA EDGE AHEAD: TURN BACK")                        \
    X(OUTSIDE_ARENA, "OUTSIDE THE ARENA: ENERGY DRAINING")              \
    X(TEAM_CHANGED, "YOU HAVE CHANGED TEAMS, TO EVEN THEM UP")          \
    X(CANNOT_SAVE, "THE SERVER CANNOT SAVE JUST NOW")                   \
    X(NOT_DOCKED, "ONLY WHILE DOCKED")                                  \
    X(NOT_IN_FLIGHT, "ONLY IN FLIGHT")                                  \
    X(NO_DESTINATION, "CHOOSE A DESTINATION ON THE CHART")              \
    X(OUT_OF_RANGE, "NOT ENOUGH FUEL FOR THAT JUMP")                    \
    X(NO_GALACTIC_DRIVE, "NO GALACTIC HYPERDRIVE FITTED")               \
    X(ALREADY_COUNTING, "A COUNTDOWN IS RUNNING")                       \
    X(CANNOT_JETTISON, "THAT CANNOT BE JETTISONED")                     \
    X(NO_PAUSE, "ONLY A SOLO GAME CAN BE PAUSED")                       \
    X(APPROACH_ASKEW, "WAVE OFF: LINE UP WITH THE SLOT")                \
    X(APPROACH_OFF_CENTRE, "WAVE OFF: CENTRE THE STATION")              \
    X(APPROACH_ROLLED, "ROLL TO MATCH THE SLOT")                        \
    X(BOUNCED_ASKEW, "BOUNCED: NOT FACING THE SLOT")                    \
    X(BOUNCED_OFF_CENTRE, "BOUNCED: WIDE OF THE SLOT")                  \
    X(BOUNCED_ROLLED, "BOUNCED: WINGS ACROSS THE SLOT")                 \
    X(DOCKING_REFUSED, "DOCKING REFUSED: STATION HOSTILE")              \
    X(DOCKING_COMPUTER_ON, "DOCKING COMPUTER ON")                       \
    X(DOCKING_COMPUTER_OFF, "DOCKING COMPUTER OFF")                     \
    X(NO_DOCKING_COMPUTER, "NO DOCKING COMPUTER FITTED")                \
    X(NO_STATION, "NO STATION IN WITCHSPACE")                           \
    X(NO_POD, "NO ESCAPE POD FITTED")                                   \
    X(SCOOPING, "FUEL SCOOPS ON")                                       \
    X(TANK_FULL, "FUEL TANK FULL")                                      \
    X(JUMP_WITCHSPACE, "NO JUMP: ONLY HYPERSPACE LEADS OUT")            \
    X(JUMP_HOSTILE, "NO JUMP: HOSTILE SHIP IN RANGE")                   \
    X(JUMP_MISSILE, "NO JUMP: MISSILE IN RANGE")                        \
    X(JUMP_UNDER_FIRE, "NO JUMP: RECENTLY HIT BY A PILOT")              \
    X(JUMP_PLANET, "NO JUMP: PLANET CLOSE AHEAD")                       \
    X(JUMP_SUN, "NO JUMP: SUN CLOSE AHEAD")                             \
    X(JUMP_STATION, "NO JUMP: STATION CLOSE AHEAD")                     \
    X(JUMP_DEEP_SPACE, "NO JUMP: NOTHING OUT THERE")                    \
    X(NOTHING_TO_FOLLOW, "NO LEADER'S JUMP TO FOLLOW")                  \
    X(TRUCE_EVERYWHERE, "PILOTS CANNOT HURT EACH OTHER ON THIS SERVER") \
    X(TRUCE_OUTSIDE_ANARCHY, "PILOTS CAN FIGHT ONLY IN ANARCHIES")      \
    X(TRUCE_SAFE_ZONE, "PILOTS CANNOT FIGHT IN THE SAFE ZONE")          \
    X(TRUCE_NOVICE, "NOVICES CANNOT HURT OR BE HURT BY PILOTS")         \
    X(TARGET_RESERVED, "THAT IS ANOTHER PILOT'S QUARRY")                \
    X(LASER_TOO_WEAK, "ONLY A MILITARY LASER WILL SCRATCH THAT")        \
    X(STATION_ANGERED, "THE STATION IS NOW HOSTILE")                    \
    X(ASSAULT, "ASSAULT ADDED TO YOUR RECORD")                          \
    X(MURDER, "MURDER: YOU ARE A FUGITIVE")                             \
    X(HOLD_FULL, "HOLD FULL")                                           \
    X(NOVICES_CARGO, "A NOVICE'S CARGO CANNOT BE SCOOPED")              \
    X(NO_BOMB, "NO ENERGY BOMB FITTED")                                 \
    X(ENERGY_BOMB, "ENERGY BOMB")                                       \
    X(NO_IFF, "NO I.F.F. UNIT FITTED")                                  \
    X(IFF_SEARCHING, "I.F.F. SEARCHING")                                \
    X(NO_REGISTRATION, "NO REGISTRATION")

typedef enum {
    NOTICE_NONE,
#define X(name, words) NOTICE_##name,
    NOTICES(X)
#undef X
        NOTICE_COUNT,
} Notice;

const char *notice_words(Notice notice);

/* What hurt or destroyed something. */
typedef enum {
    CAUSE_LASER,
    CAUSE_MISSILE,
    CAUSE_COLLISION,
    CAUSE_PLANET,
    CAUSE_SUN,
    CAUSE_ECM,
    CAUSE_ENERGY_BOMB,
    CAUSE_DOCKING,
    CAUSE_SELF_DESTRUCT,
    CAUSE_ARENA_EDGE,
    CAUSE_COUNT,
} Cause;

/* A few words in lower case, such as "laser fire". */
const char *cause_words(Cause cause);
