/* What the server has told this client in reliable messages. Screens read it; only told_hear
 * writes it. A feature keeps a struct of its own here, and adds one call to each function. */
#pragma once

#include <cJSON.h>

#include "client/app/line.h"
#include "client/app/logbook.h"
#include "client/app/match_news.h"
#include "client/app/watch_news.h"
#include "client/app/wing.h"
#include "proto/messages/message.h"

enum {
    KILL_FEED_LINES = 5,
    /* How long each kind of line shows. */
    NOTICE_SECONDS = 3,
    KILL_FEED_SECONDS = 8,
};

typedef struct {
    MsgKill kill;
    Line line;
} KillReport;

typedef struct {
    MsgWelcome welcome;
    MsgScores scores;
    Line notice; /* the flight message */
    Logbook logbook;
    Radio radio;
    MsgWing wing;
    MsgDrillReport drill;
    MatchNews match;
    WatchNews watch;
    KillReport kills[KILL_FEED_LINES]; /* newest first */
    int kill_count;
    KillReport own_death; /* the latest */
} Told;

/* The one place where messages arrive. */
void told_hear(Told *told, const Message *message, double now_s);

/* Forgets everything, for a new login. */
void told_clear(Told *told);

/* Adds fields to a script's `state`. */
void told_describe(const Told *told, double now_s, cJSON *json);
