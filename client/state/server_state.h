/* What the server has said in reliable messages. A feature keeps a struct of its own here, and adds
 * one call to server_state_apply and one to server_state_describe. */
#pragma once

#include <cJSON.h>

#include "client/state/career_state.h"
#include "client/state/community.h"
#include "client/state/match_status.h"
#include "client/state/moderation.h"
#include "client/state/timed_text.h"
#include "client/state/watch_state.h"
#include "client/state/wing.h"
#include "proto/messages/message.h"

enum {
    KILL_FEED_LINES = 5,
    /* How long each kind of line shows. */
    NOTICE_SECONDS = 3,
    KILL_FEED_SECONDS = 8,
};

typedef struct {
    MsgKill kill;
    TimedText line;
} KillFeedEntry;

typedef struct {
    MsgWelcome welcome;
    Extensions extensions; /* that the server has */
    MsgKeys keys;
    MsgScores scores;
    TimedText notice; /* the flight message */
    CareerState career_state;
    Radio radio;
    Moderation moderation;
    MsgWing wing;
    Friends friends;
    Community community;
    MsgDrillReport drill;
    MatchStatus match;
    WatchState watch;
    KillFeedEntry kills[KILL_FEED_LINES]; /* newest first */
    int kill_count;
    KillFeedEntry own_death; /* the latest */
} ServerState;

/* Every message from the server or a replay is passed to this. */
void server_state_apply(ServerState *server_state, const Message *message, double now_s);

/* The system that is in view. A match is in none, so it borrows one by the server's name. */
SystemId server_state_system(const ServerState *server_state);

/* Forgets everything, for a new login. */
void server_state_clear(ServerState *server_state);

/* Adds fields to a script's `state`. */
void server_state_describe(const ServerState *server_state, double now_s, cJSON *json);
