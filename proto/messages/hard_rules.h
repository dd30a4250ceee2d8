/* The 1984 rules, and the saved games that are one of them. Numbers 108 to 111 and 228 to 231. */
#pragma once

#include "common/rules/career/hard_rules.h"
#include "common/rules/galaxy/galaxy.h"
#include "proto/codec/wire.h"

#define HARD_RULES_MESSAGES(X)                   \
    X(108, HARD_RULES, hard_rules, HardRules)    \
    X(109, SAVED_GAME, saved_game, MsgSavedGame) \
    X(228, SAVE_GAME, save_game, MsgSaveGame)

/* What death would return the pilot to. Sent after each login and each save, if they have one. */
typedef struct {
    SystemId station;
    int64_t cash_tenths;
    bool requested; /* this answers a MSG_SAVE_GAME */
} MsgSavedGame;

typedef struct {
    char unused;
} MsgSaveGame;
