/* The extension for cups. */
#pragma once

#include "common/rules/match/bracket.h"

#define CUP_MESSAGES(X)                    \
    X(60, ENTRANTS, entrants, MsgEntrants) \
    X(61, CUP, cup, MsgCup)                \
    X(181, SIGN_UP, sign_up, MsgSignUp)

enum { ENTRANTS_PER_MESSAGE = 16 };

/* A run of the entrants' names. All of them come before each MSG_CUP. */
typedef struct {
    int first, count;
    char names[ENTRANTS_PER_MESSAGE][NAME_SIZE];
} MsgEntrants;

typedef struct {
    Bracket bracket;
    int seated_tie; /* NO_TIE when there is none */
} MsgCup;

typedef struct {
    bool entering; /* or withdrawing */
} MsgSignUp;
