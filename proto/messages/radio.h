/* The radio: fixed calls from ships and stations, and what pilots type. Numbers 40 to 47 and 160
 * to 167. */
#pragma once

#include "common/rules/career/radio.h"
#include "proto/messages/flight.h"

#define RADIO_MESSAGES(X)                             \
    X(40, RADIO_CALL, radio_call, RadioCall)          \
    X(41, CHAT, chat, MsgChat)                        \
    X(42, CHAT_REFUSED, chat_refused, MsgChatRefused) \
    X(43, IDENTIFIED, identified, IffReading)         \
    X(160, SAY, say, MsgSay)

typedef enum {
    AUDIENCE_LOCAL, /* the speaker's star system, or their match */
    AUDIENCE_SIDE,  /* their wing, or their team */
    AUDIENCE_EVERYONE,
    AUDIENCE_ONE,
    AUDIENCE_SPECTATORS, /* all that a spectator says, unless it is to one other spectator */
    AUDIENCE_COUNT,
} Audience;

/* Somebody has spoken. The speaker is sent it too. */
typedef struct {
    Audience audience;
    char name[NAME_SIZE];      /* empty if it is hidden from this listener */
    Registration registration; /* hidden if scrambled; matches and spectators have none */
    char to[NAME_SIZE];        /* for AUDIENCE_ONE */
    char text[LINE_SIZE];
    bool own;
} MsgChat;

typedef enum {
    CHAT_TOO_FAST,
    CHAT_MUTED,
    CHAT_NOBODY_THERE,
    CHAT_NO_SIDE,
    CHAT_REFUSAL_COUNT,
} ChatRefusal;

/* What the player said has gone to nobody. */
typedef struct {
    ChatRefusal why;
} MsgChatRefused;

typedef struct {
    Audience audience;
    char to[NAME_SIZE]; /* for AUDIENCE_ONE: a name or a registration, as typed */
    char text[LINE_SIZE];
} MsgSay;
