/* The extension for matches with an objective, picking a team or a ship, and older recordings. */
#pragma once

#include "common/base/name.h"
#include "common/rules/flight/cockpit.h"
#include "common/rules/flight/hull.h"
#include "common/rules/match/team.h"

#define OBJECTIVES_MESSAGES(X)                \
    X(58, OBJECTIVE, objective, MsgObjective) \
    X(59, RECORDS, records, MsgRecords)       \
    X(179, PICK, pick, MsgPick)               \
    X(180, ASK_OLDER_RECORDINGS, ask_older_recordings, MsgAskOlderRecordings)

enum { MODE_TITLE_SIZE = 24, ORDERS_SIZE = 64, WARDS_MAX = 3, RECORDS_MAX = 5, CREW_SIZE = 128 };

/* Something that one side protects and the other attacks. */
typedef struct {
    char name[NAME_SIZE];
    Slot slot; /* SLOT_NONE once it has arrived or been destroyed */
    uint8_t health_percent;
} Ward;

/* A pilot's wishes, which apply from their next ship. */
typedef struct {
    Team team; /* NO_TEAM leaves it to the server */
    HullId hull;
} MsgPick;

/* It is in words, so that a client can show a mode that it has never heard of. */
typedef struct {
    char mode[MODE_TITLE_SIZE];
    char next_mode[MODE_TITLE_SIZE]; /* empty unless the mode changes after this round */
    char orders[ORDERS_SIZE];        /* empty where the only aim is to kill */
    int ward_count;
    Ward wards[WARDS_MAX];
    bool cooperative; /* there is only one team */
    bool may_pick_team, may_pick_hull;
    MsgPick picked;
} MsgObjective;

typedef struct {
    uint32_t waves, seconds;
    uint16_t ships;
    char crew[CREW_SIZE]; /* the people among them, as many as fit */
} RecordRow;

/* The best invasions on this server, the best first. */
typedef struct {
    int count;
    RecordRow rows[RECORDS_MAX];
} MsgRecords;

/* Answered by MSG_RECORDINGS. */
typedef struct {
    uint32_t skip; /* so many of the newest */
} MsgAskOlderRecordings;
