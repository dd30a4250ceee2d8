/* The messages that every mode uses. Numbers 1 to 15 and 128 to 135. */
#pragma once

#include "common/base/name.h"
#include "common/rules/flight/notice.h"
#include "common/rules/flight/object_type.h"
#include "common/rules/match/mode.h"
#include "common/rules/match/team.h"
#include "proto/codec/wire.h"

#define FLIGHT_MESSAGES(X)                            \
    X(1, WELCOME, welcome, MsgWelcome)                \
    X(2, EPOCH_ENDED, epoch_ended, MsgEpochEnded)     \
    X(3, NOTICE, notice, MsgNotice)                   \
    X(4, KILL, kill, MsgKill)                         \
    X(5, SCORES, scores, MsgScores)                   \
    X(6, ANNOUNCEMENT, announcement, MsgAnnouncement) \
    X(128, WATCH, watch, MsgWatch)

enum { SERVER_NAME_SIZE = 64, LINE_SIZE = 161, SCORE_ROWS_MAX = 16 };

/* The first message after every login. */
typedef struct {
    ServerMode mode;
    char server_name[SERVER_NAME_SIZE];
    char greeting[LINE_SIZE];
    char name[NAME_SIZE]; /* what this server calls the player */
    bool spectator;
} MsgWelcome;

/* Snapshots of this epoch have stopped, as when a pilot docks. The session handles it. */
typedef struct {
    uint8_t epoch;
} MsgEpochEnded;

typedef struct {
    Notice code;
} MsgNotice;

/* A pilot has died: a line for the kill feed and, for the victim, the reason. */
typedef struct {
    char victim[NAME_SIZE];
    char killer[NAME_SIZE]; /* empty unless a pilot did it */
    ObjectType killer_type; /* the ship, missile, planet or whatever else caused the death */
    Cause cause;
    bool you_died, you_killed;
    uint16_t respawn_s;
} MsgKill;

typedef struct {
    char name[NAME_SIZE];
    uint16_t place; /* from 1 */
    uint32_t kills, deaths;
    bool bot, you;
    Team team;
} ScoreRow;

/* The whole scoreboard, best first. In a crowd: the leaders, and then the player's own row. */
typedef struct {
    uint16_t pilot_count;
    int row_count;
    ScoreRow rows[SCORE_ROWS_MAX];
} MsgScores;

/* A line of text from the host to everybody. */
typedef struct {
    char text[LINE_SIZE];
} MsgAnnouncement;

/* A spectator asks to watch another pilot. */
typedef struct {
    int8_t step; /* 1 for the next, -1 for the one before */
} MsgWatch;
