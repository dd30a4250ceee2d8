/* The extension by which one commander is flown with several keys. Numbers 13 and 132. */
#pragma once

#include "proto/codec/wire.h"
#include "proto/messages/key_code.h"

#define KEYS_MESSAGES(X) X(13, KEYS, keys, MsgKeys) X(132, ASK_KEYS, ask_keys, MsgAskKeys)

typedef enum {
    KEYS_TALLY,     /* changes nothing */
    KEYS_MAKE_CODE, /* in place of any earlier code */
    KEYS_FORGET,    /* the code, and every added key but the one that asks */
    KEYS_ACTION_COUNT,
} KeysAction;

typedef struct {
    KeysAction action;
} MsgAskKeys;

typedef enum { KEYS_DONE, KEYS_FULL, KEYS_TRY_LATER, KEYS_OUTCOME_COUNT } KeysOutcome;

/* Sent once the action has been committed. */
typedef struct {
    KeysAction action;
    KeysOutcome outcome;
    uint8_t added; /* how many keys the commander has besides the first */
    KeyCode code;  /* if one has just been made */
} MsgKeys;
